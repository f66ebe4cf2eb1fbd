"""The page for looking words up: served by `dmhr serve`, or written as one offline file."""
