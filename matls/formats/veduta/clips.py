"""The names of a texture's clips, as the texture and the entities that wear it see them."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from matls.core.answers import Note
from matls.core.text import code_span, counted, quoted
from matls.formats.veduta import assets, project
from matls.formats.veduta.namespaces import ENTITY_HOLDERS, TEXTURES, Indexed
from matls.shapes.policy import shown
from matls.syntax.values import Faulty, Value
from matls.workspace.file import File
from matls.workspace.names import Namespace, Target


class _OwnClips(Indexed):
    """The clips of the texture that is being looked at."""

    def names(self, file: File) -> Collection[str] | None:
        return _clips_of(file.value)

    def find(self, file: File, name: str) -> Target | None:
        return _clip(file.path, name) if name in (self.names(file) or ()) else None

    def describe(self, file: File, name: str, target: Target) -> Note:
        return _clip_note(name, file.value["clips"][name])


class EntityClips(Namespace):
    """The clips of the textures that one entity wears."""

    noun = "clip"

    def __init__(self, entity: Value) -> None:
        self._entity = entity if isinstance(entity, dict) else {}

    def _clips(self, file: File) -> dict[str, tuple[str, Value]] | None:
        """Each clip's file and value. None if a link in the chain is broken, and so reported."""
        if project.project_of(file) is None:
            return None
        model = assets.load(file, project.MODEL, self._entity.get("model")) or {}
        parts = model.get("parts")
        wearers = [self._entity, *(parts if isinstance(parts, list) else ())]
        clips: dict[str, tuple[str, Value]] = {}
        for name in [each.get("material") for each in wearers if isinstance(each, dict)]:
            material = assets.load(file, project.MATERIAL, name) if name else {}
            if material is None:
                return None
            if texture_name := material.get("texture"):
                texture = assets.load(file, project.TEXTURE, texture_name)
                names = _clips_of(texture)
                target = TEXTURES.find(file, texture_name) if texture else None
                if texture is None or names is None or target is None:
                    return None
                clips = {each: (target.path, texture["clips"][each]) for each in names} | clips
        return clips

    def names(self, file: File) -> Collection[str] | None:
        return self._clips(file)

    def find(self, file: File, name: str) -> Target | None:
        clips = self._clips(file) or {}
        return _clip(clips[name][0], name) if name in clips else None

    def not_found(self, file: File, name: str) -> str:
        return f"clip {quoted(name)} not found in the textures of this entity's material and model"

    def describe(self, file: File, name: str, target: Target) -> Note:
        return _clip_note(name, (self._clips(file) or {})[name][1])

    def users(self, file: File, name: str) -> Sequence[str] | None:
        return CLIPS.users(file, name)

    def is_taken(self, file: File, name: str, target: Target) -> bool:
        texture = assets.load_path(file, project.TEXTURE, target.path)
        return name in (_clips_of(texture) or ()) or super().is_taken(file, name, target)

    def refusal(self, file: File, name: str, new_name: str) -> str | None:
        return CLIPS.refusal(file, name, new_name)

    def rename_caveat(self, file: File, name: str) -> str | None:
        return CLIPS.rename_caveat(file, name)


def _clips_of(texture: Value) -> list[str] | None:
    clips = texture.get("clips") if isinstance(texture, dict) else None
    if isinstance(clips, dict):
        return [name for name, clip in clips.items() if clip is not None]
    return None if isinstance(clips, Faulty) else []


def _clip(path: str, name: str) -> Target:
    return Target(path, ("clips", name), on_key=True)


def _clip_note(name: str, clip: Value) -> Note:
    clip = clip if isinstance(clip, dict) else {}
    facts = [counted(len(clip["frames"]), "frame")] if isinstance(clip.get("frames"), list) else []
    if isinstance(clip.get("fps"), int | float):
        facts.append(f"{shown(clip['fps'])} a second")
    facts.append("played once" if clip.get("loop") is False else "looping")
    return Note(f"**clip** {code_span(name)}: {', '.join(facts)}")


CLIPS = _OwnClips("clip", *ENTITY_HOLDERS)
