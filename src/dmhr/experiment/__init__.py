"""Settings of an experiment, and what the workflow needs to plan its jobs."""
