"""Training and decoding on the CPU beside CUDA.

python benchmarks/edat_devices.py [PAIRS]      # By default, 2,000 invented pairs.
"""

import sys
import time
from dataclasses import replace

import torch

from jiedu import examples
from jiedu.analyst import Analyst
from jiedu.commentary import Brief
from jiedu.edat import training
from jiedu.edat.config import PRESETS, Config
from jiedu.edat.run import Run
from jiedu.edat.torch_layers import TorchLayers
from jiedu.edat.writer import HouseWriter
from jiedu.facts import subjects
from jiedu.files import Upload
from jiedu.tables import read_tables

SIZES = {"default": Config(), "ths": PRESETS["ths"]}
WRITTEN = 256


def decode(writer, tables):
    """Milliseconds for each table, and the texts."""
    writer.write(subjects(tables[0]), Brief())
    began = time.perf_counter()
    written = writer.write([subjects(table)[0] for table in tables], Brief())
    return 1000 * (time.perf_counter() - began) / len(tables), [one.text for one in written]


def main():
    invented = Upload("pairs.jsonl", examples.to_jsonl(examples.house_pairs(2000, language="en")))
    tables = read_tables(sys.argv[1] if sys.argv[1:] else invented)
    new, tables = tables[:WRITTEN], tables[WRITTEN:]
    devices = ["cpu", *["cuda"] * torch.cuda.is_available()]
    print(f"{torch.get_num_threads()} threads; {torch.cuda.get_device_name() if devices[1:] else 'no GPU'}\n")
    print(
        "| Size | Device | Training, ms a batch | Writing, ms a table | Texts as NumPy's |\n"
        + "|---" * 5
        + "|"
    )
    for name, config in SIZES.items():
        for device in devices:
            model, log, *_ = training.train(tables, [], replace(config, epochs=3), Run(device=device), None)
            milliseconds, texts = decode(HouseWriter(model, Analyst()), new)
            same = texts
            if device == "cuda":
                layers = TorchLayers(model.config, model.sizes, device).eval().requires_grad_(False)
                layers.restore(model.weights)
                milliseconds, same = decode(HouseWriter(model, Analyst(), network=model.on(layers)), new)
            agree = sum(a == b for a, b in zip(texts, same, strict=True))
            step = 1000 * log.seconds / log.steps
            print(
                f"| {name} | {device} | {step:.1f} | {milliseconds:.1f} | {agree} of {WRITTEN} |", flush=True
            )


if __name__ == "__main__":
    main()
