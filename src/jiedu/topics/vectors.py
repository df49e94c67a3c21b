"""Word vectors from a BERT model's input embeddings. They need no forward pass, and so no torch."""

from pathlib import Path

import numpy as np
from scipy import sparse

from jiedu.errors import ModelError
from jiedu.topics.space import centred, reduced

CORPUS = "corpus"
_CHINESE = "google-bert/bert-base-chinese"
_ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
_BOTH = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_FILES = ("tokenizer.json", "model.safetensors")
_WITHOUT = "use --vectors corpus, which needs no download."


def default_model(chinese_share: float) -> str:
    return _CHINESE if chinese_share > 0.85 else _ENGLISH if chinese_share < 0.15 else _BOTH


def model_vectors(model: str, words: list[str]) -> np.ndarray:
    """Unit vectors: the mean of each word's pieces, centred. `model` is a folder or a name on the hub."""
    from safetensors import safe_open
    from tokenizers import Tokenizer

    tokenizer_file, weights_file = (_fetch(model, name) for name in _FILES)
    try:
        tokenizer = Tokenizer.from_file(str(tokenizer_file)).compile()
        pieces = [word.ids for word in tokenizer.encode_batch(words, add_special_tokens=False, padding=None)]
        with safe_open(weights_file, "numpy") as weights:
            key = next(key for key in weights.keys() if key.endswith("word_embeddings.weight"))  # noqa: SIM118
            embeddings = weights.get_tensor(key)
        used, columns = np.unique([piece for ids in pieces for piece in ids], return_inverse=True)
        embeddings = embeddings[used].astype(np.float32)
    except Exception as error:  # Both libraries are written in Rust, and raise errors of several kinds.
        raise ModelError(
            f"Could not read the word embeddings of {model}.", f"Name a BERT model, or {_WITHOUT}"
        ) from error
    offsets = np.cumsum([0, *map(len, pieces)])
    holds = sparse.csr_array((np.ones(len(columns), np.float32), columns, offsets), (len(words), len(used)))
    vectors = centred((holds @ embeddings) / np.maximum(np.diff(offsets), 1).astype(np.float32)[:, None])
    return reduced(vectors)


def _fetch(model: str, name: str) -> Path:
    if Path(model).is_dir():
        if not (path := Path(model, name)).is_file():
            raise ModelError(f"This folder has no {name}.", f"Add it, or {_WITHOUT}", file=model)
        return path
    import huggingface_hub as hub

    try:
        # The cache comes first: once a model is there, mining asks nothing of the network.
        cached = hub.try_to_load_from_cache(model, name)
        return Path(cached if isinstance(cached, str) else hub.hf_hub_download(model, name))
    except Exception as error:  # Name, network, proxy, offline mode and disk each fail in their own way.
        raise ModelError(
            f"Could not download the word vectors {model} ({type(error).__name__}).",
            f"Check the name and the connection, set HF_ENDPOINT to a mirror, or {_WITHOUT}",
        ) from error
