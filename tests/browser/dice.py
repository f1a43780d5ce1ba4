"""Seeded dice for the browser tests. The product has no seed: the tests hand its worker one more pack as it starts."""

from tools.runtime import packed

# Python imports `sitecustomize` before anything else. Each generator that asks the system for a seed gets one of ours.
SITECUSTOMIZE = """
import itertools, random

def seed(self, a=None, version=2, seed=random.Random.seed, made=itertools.count()):
    seed(self, {seed!r} + str(next(made)) if a is None else a, version)

random.Random.seed = seed
"""

ADD_PACK = """
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message, ...rest) {
  message?.argumentList?.[0]?.value?.packs?.push(new Uint8Array(BYTES).buffer);
  post.call(this, message, ...rest);
};
"""


def seed_dice(context, seed):
    """Every Python that this browser context starts throws the same dice for the same seed."""
    pack = packed({"sitecustomize.py": SITECUSTOMIZE.format(seed=seed).encode()})
    context.add_init_script("{" + ADD_PACK.replace("BYTES", str(list(pack))) + "}")
