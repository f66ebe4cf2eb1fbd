"""Where the Open English Wordnet 2024 is published. Planning a run imports this."""

from importlib.resources import files

from dmhr.config.specs import Download

CREDIT = (
    "Open English Wordnet 2024, by McCrae and others, derived from Princeton WordNet; CC BY 4.0"
)
NOT_DOWNLOADED = "the English wordnet or the interlingual index could not be downloaded"
_ADDRESS = (
    "https://raw.githubusercontent.com/globalwordnet/english-wordnet/"
    "3c511bbd021c9d11093918f062b956245820eb19/src/yaml/"
)


def published_files() -> list[Download]:
    listing = files(__package__).joinpath("data/oewn-2024.sha256").read_text("utf-8")
    rows = map(str.split, listing.splitlines())
    return [Download(url=_ADDRESS + name, sha256=sha256) for sha256, name in rows]
