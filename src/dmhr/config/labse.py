"""The encoder that the plain install runs: its name, its published files, and its place here."""

from dmhr.config.home import CACHE
from dmhr.config.specs import Download

MODEL = "sentence-transformers/LaBSE"
REVISION = "836121a0533e5664b21c7aacc5d22951f2b8b25b"
ADDRESS = f"https://huggingface.co/{MODEL}/resolve/{REVISION}/"

TOKENIZER = Download(
    url=f"{ADDRESS}tokenizer.json",
    sha256="d09046654dc5151fc313613f16768b6ecc1e5e3bddbc9c8aca209a5f23fe3cd3",
    bytes=9_621_556,
)
WEIGHTS = Download(
    url=f"{ADDRESS}model.safetensors",
    sha256="77d8e1f2dbab6eb5d3c261ce9d3dbf1e3c69e02938c95f934f94f42c22dfa31f",
    bytes=1_883_734_344,
)
FILES = (TOKENIZER, WEIGHTS)
DOWNLOAD_SIZE = f"{sum(file.bytes for file in FILES) / 1e9:.1f} GB"

# It holds the converted network, or the reason why the files could not be had.
FOLDER = f"{CACHE}/encoders/LaBSE-int8"
