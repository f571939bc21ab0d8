"""Say which learned card lies at a place in a picture, if that is certain."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from vision.codes import CARDS, are_copies
from vision.learned.alignment import align, coarse_pattern
from vision.learned.comparison import Comparison
from vision.learned.face import HALF_TURN, HEIGHT, WIDTH, contains, cut_out, decoded, quad_of
from vision.learned.features import FeatureIndex, Features, features_of
from vision.learned.outline import is_card_shaped
from vision.learned.ranking import Ranking, Summary, summarize
from vision.sighting import Floats, Pixels

# These are correlations. Below each, a picture is not worth the next step.
MIN_GLANCE = 0.3
MIN_ALIGNED = 0.45
MIN_LIKENESS = 0.65
NEARLY_AS_GOOD = 0.04
"""A face that is ranked this close to the best is compared in full too."""
SIMILAR = 0.05
"""A face that is ranked this close to the best is a rival."""
MOST_COMPARED = 3

# A card is read only within all of these limits. `Comparison` says what each one measures.
MAX_CLASH = 0.42
CLEAR_LIKENESS = 0.88
"""Below this, noise or haze weakens every clash, so less of one is allowed."""
MAX_HIDDEN = 0.45
MAX_LEAN = 0.3
MIN_VISIBLE = 0.4
MIN_EVIDENCE = 150
MIN_KIN = 2
"""A partly hidden card is read only if so many of its kind are learned, since they show where such cards differ."""
DOUBTFUL_CLASH = 0.55
"""Up to this, a face is still offered as a candidate."""

_LABEL = np.array([[44 / WIDTH, 0, WIDTH / 2 - 22], [0, 44 / HEIGHT, HEIGHT / 2 - 22], [0, 0, 1]])
_KINDS = {card.id: (card.id.split("-")[0], card.color) for card in CARDS}


@dataclass(frozen=True, eq=False)
class Found:
    """A card in a picture. If `card` is None, it is unknown, or perhaps one of the `candidates`."""

    pose: Floats
    card: str | None = None
    candidates: tuple[str, ...] = ()
    nearest: str = ""
    likeness: float = 0.0
    """Its correlation with the `nearest` face, or 0 if only its outline was found."""
    hidden: bool = False
    """Whether a finger or glare hides a part of it."""
    outline: Floats | None = None
    """Its corners as its edges give them, if they show. The pose of a card that is not read can be well off."""

    @cached_property
    def quad(self) -> Floats:
        return quad_of(self.pose)

    @property
    def centre(self) -> Floats:
        return np.asarray(self.quad.mean(axis=0))

    @property
    def middle(self) -> Floats:
        """A square of a label's size in the card's middle."""
        return quad_of(self.pose @ _LABEL)

    def holds(self, point: Floats) -> bool:
        return contains(self.quad, point)

    def turned_like(self, other: "Found") -> "Found":
        """An outline does not say which way up a card is, so this gives it the way of an earlier sighting."""
        is_opposite = (self.quad[0] - self.centre) @ (other.quad[0] - other.centre) < 0
        return replace(self, pose=self.pose @ HALF_TURN) if is_opposite else self


class Face:
    """A learned card's picture, with what is worked out from it when that is first needed."""

    def __init__(self, picture: bytes) -> None:
        self._picture = picture

    @property
    def pixels(self) -> Pixels:
        pixels = decoded(self._picture)
        assert pixels is not None
        return pixels

    @cached_property
    def summary(self) -> Summary:
        return summarize(self.pixels)

    @cached_property
    def features(self) -> Features:
        return features_of(self.pixels)


class Recognizer:
    """A recognizer never changes, so any thread may use it. Learning a card makes a new one."""

    def __init__(self, faces: Mapping[str, Face]) -> None:
        self.faces = dict(faces)
        self._names = list(faces)

    @cached_property
    def _ranking(self) -> Ranking:
        return Ranking([face.summary for face in self.faces.values()])

    @cached_property
    def index(self) -> FeatureIndex:
        return FeatureIndex([face.features for face in self.faces.values()])

    def prepare(self) -> None:
        """Work out now what the first picture would otherwise wait for."""
        if self.faces:
            _ = self._ranking, self.index

    def locate(self, frame: Pixels, pose: Floats) -> Floats | None:
        """Align a rough pose, which may be upside down, on a face of the same kind."""
        if not self.faces:
            return None
        best, turned, score = self._ranking.glance(cut_out(frame, pose))
        if score < MIN_GLANCE:
            return None
        return self._aligned(frame, pose @ HALF_TURN if turned else pose, self._names[best])

    def identify(self, frame: Pixels, pose: Floats) -> Found | None:
        """Judge the card at a pose from `locate`. Return None if it is like no learned card."""
        scores = dict(zip(self._names, (-self._ranking.misfits(cut_out(frame, pose))).tolist(), strict=True))
        ranked = sorted(scores, key=lambda name: -scores[name])
        compared: list[tuple[Comparison, str, Floats]] = []
        for name in ranked[:MOST_COMPARED]:
            if scores[name] < scores[ranked[0]] - NEARLY_AS_GOOD:
                break
            if (exact := self._aligned(frame, pose, name)) is None:
                continue
            comparison = Comparison(cut_out(frame, exact), self.faces[name].pixels)
            compared.append((comparison, name, exact))
            if comparison.clash < MAX_CLASH and not comparison.hidden_share:
                break
        if not compared:
            return None
        comparison, name, pose = max(compared, key=lambda each: (each[0].clash < MAX_CLASH, each[0].likeness))
        if comparison.likeness < MIN_LIKENESS:
            return None
        hidden = comparison.hidden_share > 0
        if comparison.clash > DOUBTFUL_CLASH:
            return Found(pose, None, (), name, comparison.likeness, hidden)

        others = [other for other in ranked if not are_copies(other, name)]
        kin = [other for other in others if _KINDS[other] == _KINDS[name]]
        rivals = [other for other in others[:MOST_COMPARED] if scores[other] > scores[name] - SIMILAR]
        if hidden:
            rivals += [other for other in kin[:MIN_KIN] if other not in rivals]
        open_rivals = [other for other in rivals if not self._rules_out(comparison, other)]
        sure = (
            comparison.clash < MAX_CLASH - max(0, CLEAR_LIKENESS - comparison.likeness) / 2
            and comparison.hidden_share < MAX_HIDDEN
            and not open_rivals
            and (not hidden or len(kin) >= MIN_KIN)
        )
        if sure:
            return Found(pose, name, (), name, comparison.likeness, hidden)
        candidates = tuple(dict.fromkeys([name, *open_rivals, *others[:2]]))[:3]
        return Found(pose, None, candidates, name, comparison.likeness, hidden)

    def _aligned(self, frame: Pixels, pose: Floats, name: str) -> Floats | None:
        aligned = align(frame, pose, coarse_pattern(self.faces[name].pixels))
        if aligned and aligned[1] >= MIN_ALIGNED and is_card_shaped(quad_of(aligned[0])):
            return aligned[0]
        return None

    def _rules_out(self, comparison: Comparison, rival: str) -> bool:
        visible, lean, evidence = comparison.against(self.faces[rival].pixels)
        return visible >= MIN_VISIBLE and lean <= MAX_LEAN and evidence >= MIN_EVIDENCE
