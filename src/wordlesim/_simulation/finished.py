"""How far a simulation or a sweep has come."""

import base64
import heapq
import json
import math
import zlib
from collections.abc import Iterable
from functools import cached_property
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wordlesim._base import RELEASE
from wordlesim._base.checkpoint import CheckpointFile, Document
from wordlesim._play.engine import Counts, GameSample, ValueSample
from wordlesim._play.totals import Totals
from wordlesim._simulation.results.comparison import Figures

KEPT_RESULTS = 100
_KEPT_SAMPLES = 1024

OpenedSample: TypeAlias = tuple[GameSample, tuple[str, ...]]  # with the openers of its games
OpenedValueSample: TypeAlias = tuple[ValueSample, tuple[str, ...]]


class KeptCounts(Counts):
    """Counts that no longer change, so that they are packed for a checkpoint only once."""

    @cached_property
    def packed(self) -> list[object]:
        totals = {name: each.as_document() for name, each in self.totals.items()}
        return [_packed(self.histograms), _packed(self.sums), _as_text(json.dumps(totals).encode())]

    @classmethod
    def unpack(cls, packed: list[Any]) -> Self:
        histograms, sums, *since_version_3 = packed
        documents = json.loads(_as_bytes(*since_version_3)) if since_version_3 else {}
        totals = {name: Totals.from_document(each) for name, each in documents.items()}
        return cls(_unpacked(*histograms), _unpacked(*sums), totals)


def _packed(array: NDArray[np.int64]) -> list[object]:
    return [array.shape, _as_text(array.astype("<i8", "C").data)]


def _unpacked(shape: list[int], text: str) -> NDArray[np.int64]:
    return np.frombuffer(_as_bytes(text), "<i8").reshape(shape).astype(np.int64)


def _as_text(data: bytes | memoryview) -> str:
    return base64.b64encode(zlib.compress(data, 1)).decode()


def _as_bytes(text: str) -> bytes:
    return zlib.decompress(base64.b64decode(text))


class Finished:
    """The games of the present run up to a `position`. A sweep has its finished openers too."""

    def __init__(self, key: int) -> None:
        self.key = key
        self.position = 0
        self.counts: Counts | None = None
        self.figures: list[Figures] = []
        self.best: list[tuple[float, int, KeptCounts]] = []  # a heap, with the worst on top
        self.samples: list[OpenedSample] = []
        self.value_samples: list[OpenedValueSample] = []
        self.releases = {RELEASE}  # that played the games
        self.file: CheckpointFile | None = None
        self.heading: Document = {}  # what the file says of the run, besides its progress

    @property
    def games(self) -> int:
        return int(self.counts.histograms.sum()) if self.counts else 0

    @property
    def release(self) -> str:
        return ", ".join(sorted(self.releases))

    @property
    def bar(self) -> float:
        """The greatest cost of an opener whose counts may still be kept."""
        return -self.best[0][0] if len(self.best) == KEPT_RESULTS else math.inf

    def add_opener(self, figures: Figures, counts: Counts | None) -> None:
        if counts is not None:
            push = heapq.heappush if len(self.best) < KEPT_RESULTS else heapq.heappushpop
            push(self.best, (-figures.mean_cost, -len(self.figures), KeptCounts(*counts)))
        self.figures.append(figures)
        self.position = 0
        self.counts = None

    def add_samples(self, samples: Iterable[OpenedSample]) -> None:
        """Those with the least checksums are kept, which spreads them at random over the run."""
        if more := list(samples):
            self.samples = heapq.nsmallest(_KEPT_SAMPLES, self.samples + more)

    def add_value_samples(self, samples: Iterable[OpenedValueSample]) -> None:
        if more := list(samples):
            self.value_samples = heapq.nsmallest(_KEPT_SAMPLES, self.value_samples + more)

    def save(self) -> None:
        """If it is time to. Call it only where the state is whole."""
        if self.file:
            self.file.save(self.state, only_if_due=True)

    def state(self) -> Document:
        return self.heading | {
            "release": self.release,
            "key": self.key,
            "position": self.position,
            "counts": self.counts and KeptCounts(*self.counts).packed,
            "samples": self.samples,
            "value_samples": self.value_samples,
            "figures": self.figures,
            "best": [[-number, counts.packed] for _, number, counts in self.best],
        }

    def load(self, document: Document) -> None:
        self.key = int(document["key"])
        self.position = int(document["position"])
        self.counts = document["counts"] and KeptCounts.unpack(document["counts"])
        self.releases = set(document["release"].split(", "))
        self.samples = [
            (GameSample(*sample), tuple(openers)) for sample, openers in document.get("samples", ())
        ]
        self.value_samples = [
            (ValueSample(*sample), tuple(openers))
            for sample, openers in document.get("value_samples", ())
        ]
        self.figures = [Figures(*row) for row in document["figures"]]
        self.best = [
            (-self.figures[number].mean_cost, -number, KeptCounts.unpack(packed))
            for number, packed in document["best"]
        ]
