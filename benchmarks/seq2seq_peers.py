"""OpenNMT-py and flan-t5-small, as decoding.py and training.py run them.

This file runs in the peers' own environment, which lacks jiedu, and prints one JSON value. To make it:

    python -m venv PEERS && PEERS/bin/pip install --no-deps OpenNMT-py==3.5.1
    PEERS/bin/pip install torch configargparse pyonmttok pyyaml sacrebleu rapidfuzz pyahocorasick six \
        tensorboard ctranslate2 numpy fasttext-wheel spacy flask waitress transformers sentencepiece
"""

import gzip
import json
import os
import sys
import time
from collections import Counter
from itertools import islice
from pathlib import Path

os.environ["TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD"] = "1"  # OpenNMT-py pickles its options into checkpoints.

SIZE, WORDS, BEAM, BATCH = 300, 8000, 5, 32
SOURCE_TOKENS, TARGET_TOKENS = 120, 100
STEPS_BETWEEN_SCORES = 150


def read(pairs, count=None):
    """Each pair as a line of source text and a line of reference text."""
    with gzip.open(pairs, "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in islice(lines, count)]
    return [linearise(row) for row in rows], [" ".join(row["texts"][0].split()) for row in rows]


def linearise(pair):
    """The title, then the records. A label that repeats the previous record's is left out."""
    parts, last = [pair["title"]], {}
    for record in pair["records"]:
        labels = [record[k] for k in ("attribute", "entity", "period") if record[k] != last.get(k)]
        parts += ["|", *filter(None, labels), str(record["value"])]
        last = record
    return " ".join(parts)


def tokenise(lines, limit):
    from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

    split = Tokenizer13a()
    return [" ".join(split(line).split()[:limit]) for line in lines]


def train(data, work, seconds, scored):
    """Train for `seconds` of CPU time. Then score each checkpoint, which the clock leaves out."""
    from onmt.bin import train as command
    from onmt.models.model_saver import ModelSaverBase
    from sacrebleu import corpus_bleu

    work = Path(work)
    sources, targets = read(Path(data) / "train.jsonl.gz")
    for side, lines in ("src", tokenise(sources, SOURCE_TOKENS)), ("tgt", tokenise(targets, TARGET_TOKENS)):
        (work / side).write_text("\n".join(lines) + "\n", encoding="utf-8")
        counts = Counter(word for line in lines for word in line.split()).most_common(WORDS)
        (work / f"{side}.vocab").write_text("".join(f"{w}\t{n}\n" for w, n in counts), encoding="utf-8")
    options = {
        "data": {"pairs": {"path_src": str(work / "src"), "path_tgt": str(work / "tgt")}},
        "src_vocab": str(work / "src.vocab"),
        "tgt_vocab": str(work / "tgt.vocab"),
        "save_model": str(work / "model"),
        "encoder_type": "brnn",
        "layers": 1,
        "hidden_size": SIZE,
        "word_vec_size": SIZE,
        "input_feed": 0,
        "optim": "adam",
        "learning_rate": 0.002,
        "dropout": [0.1],
        "batch_size": BATCH,
        "bucket_size": 8192,
        "num_workers": 0,
        "save_checkpoint_steps": STEPS_BETWEEN_SCORES,
        "seed": 1,
    }
    (work / "options.yaml").write_text(json.dumps(options), encoding="utf-8")
    curve, save = [], ModelSaverBase.save

    def save_and_time(saver, step, moving_average=None):
        save(saver, step, moving_average)
        curve.append({"checkpoint": f"model_step_{step}.pt", "cpu_seconds": time.process_time()})
        print(curve[-1], file=sys.stderr, flush=True)
        if time.process_time() >= seconds:
            raise TimeoutError

    ModelSaverBase.save = save_and_time
    try:
        command.train(command._get_parser().parse_args(["-config", str(work / "options.yaml")]))
    except TimeoutError:
        sources, references = read(Path(data) / "valid.jsonl.gz", scored)
        for point in curve:
            write = opennmt(
                work / point["checkpoint"], "-length_penalty", "avg", "-max_length", TARGET_TOKENS
            )
            point["bleu"] = corpus_bleu(write(sources), [references], force=True).score
    return curve


def opennmt(checkpoint, *options):
    from onmt.bin.translate import _get_parser
    from onmt.inference_engine import InferenceEnginePY
    from onmt.utils.parse import ArgumentParser

    arguments = ["-model", checkpoint, "-src", "-", "-output", os.devnull, "-replace_unk"]
    arguments += ["-beam_size", BEAM, "-batch_size", BATCH, *options]
    settings = _get_parser().parse_args([str(argument) for argument in arguments])
    ArgumentParser._get_all_transform_translate(settings)
    engine = InferenceEnginePY(settings)
    return lambda sources: [best for best, *_ in engine.infer_list(tokenise(sources, SOURCE_TOKENS))[1]]


def flan(length):
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    name = "google/flan-t5-small"
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModelForSeq2SeqLM.from_pretrained(name)

    def write(sources):
        batch = tokenizer(
            sources, padding=True, truncation=True, max_length=SOURCE_TOKENS, return_tensors="pt"
        )
        output = model.generate(**batch, num_beams=BEAM, min_new_tokens=length, max_new_tokens=length)
        return tokenizer.batch_decode(output)

    return write


def decode(checkpoint, pairs, length, batched, single):
    """Seconds for each table, at `length` tokens. With no checkpoint, the peer is flan-t5-small."""
    write = opennmt(checkpoint, "-min_length", length, "-max_length", length) if checkpoint else flan(length)
    sources, _ = read(pairs, max(batched, single, 1))
    write(sources[:1])
    times = {}
    for name, batches in ("batched", [sources[:batched]]), ("single", [[s] for s in sources[:single]]):
        if count := sum(map(len, batches)):
            start = time.perf_counter()
            for batch in batches:
                write(batch)
            times[name] = (time.perf_counter() - start) / count
    return times


if __name__ == "__main__":
    print(json.dumps({"train": train, "decode": decode}[sys.argv[1]](**json.loads(sys.argv[2]))))
