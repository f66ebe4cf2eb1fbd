"""Words that go with results wherever they are shown."""

SYNTHETIC = "Synthetic data: this is no evidence about Croatian."
ABOUT_OPENING = "Tables of the experiment"
