"""The colour of a material at each pixel of a face."""

from __future__ import annotations

from typing import Any

import numpy as np

from matls.core.looks import Bitmap, Channel, Rect, Surface
from matls.images.drawing import bitmaps
from matls.images.drawing.solids import Face, Floats

# Veduta's default scene. The other engines' materials get a light from nearer the eye.
_TO_SUN = np.array([0.35777, 0.89443, 0.26833], np.float32)
_AMBIENT = 64 / 255
_TO_LAMP = np.array([-0.45, 0.62, 0.643], np.float32)
_SKY, _GROUND = np.array([[0.62, 0.68, 0.78], [0.09, 0.08, 0.07]], np.float32)


class Shader:
    """`side` is about how many pixels one repeat of the texture takes."""

    def __init__(self, surface: Surface, face: Face, side: int) -> None:
        self._surface = surface
        self._face = face
        self._side = max(1, round(side / max(1, *map(abs, surface.repeats))))

    def unlit(self) -> Floats:
        """RGBA from 0 to 255, whose alpha says how much of what is behind is hidden."""
        surface, albedo = self._surface, self._surface.albedo
        tint = np.array(surface.tint, np.float32)
        if albedo is None:
            colour = np.tile(tint * 255, (len(self._face.u), 1))
        else:
            colour = self._sample(albedo.bitmap, albedo.crop) * tint
        if surface.alpha == "cutout":
            colour[:, 3] = np.where(colour[:, 3] < surface.cutoff * 255, 0, 255)
        elif surface.alpha == "opaque":
            colour[:, 3] = 255
        return colour

    def lit(self, to_eye: Floats) -> Floats:
        colour = self.unlit()
        if self._surface.is_unlit:
            return colour
        if self._surface.shading == "lambert":
            colour[:, :3] *= (_AMBIENT + np.maximum(self._face.normal @ _TO_SUN, 0))[:, None]
        else:
            colour[:, :3] = 255 * self._reflected((colour[:, :3] / 255) ** 2.2, to_eye) ** (1 / 2.2)
        return np.minimum(colour, 255)

    def _sample(self, bitmap: Bitmap, crop: Rect | None = None, *, is_data: bool = False) -> Floats:
        surface = self._surface
        texels = bitmaps.texels(bitmap, crop, self._side, is_data=is_data)
        height, width = texels.shape[:2]
        x = self._face.u * np.float32(width * surface.repeats[0])
        y = self._face.v * np.float32(height * surface.repeats[1])
        wraps = surface.albedo is None or surface.albedo.tiles

        def index(position: Floats, size: int) -> Any:
            whole = position.astype(np.intp)
            return whole % size if wraps else np.clip(whole, 0, size - 1)

        flat = texels.reshape(-1, 4)

        def at(row: np.ndarray, column: np.ndarray) -> Floats:
            return flat.take(row * width + column, axis=0).astype(np.float32)

        if surface.is_blocky:
            return at(index(np.floor(y), height), index(np.floor(x), width))
        left, top = np.floor(x - 0.5), np.floor(y - 0.5)
        across, down = (x - 0.5 - left)[:, None], (y - 0.5 - top)[:, None]
        columns = index(left, width), index(left + 1, width)
        upper, lower = (
            _mixed(at(row, columns[0]), at(row, columns[1]), across)
            for row in (index(top, height), index(top + 1, height))
        )
        return _mixed(upper, lower, down)

    def _channel(self, channel: Channel) -> Floats:
        if channel.bitmap is None:
            return np.full((1, 1), channel.factor, np.float32)
        return self._sample(channel.bitmap, is_data=True)[:, [channel.number]] * (
            channel.factor / 255
        )

    def _normals(self) -> Floats:
        normal, tangent = self._face.normal, self._face.tangent
        if self._surface.normal is None:
            return normal
        slope = self._sample(self._surface.normal, is_data=True)[:, :2] / 127.5 - 1
        out = np.sqrt(np.maximum(1 - (slope**2).sum(axis=1, keepdims=True), 0.01))
        bent = tangent * slope[:, :1] + np.cross(normal, tangent) * slope[:, 1:] + normal * out
        unit: Floats = bent / np.linalg.norm(bent, axis=1, keepdims=True)
        return unit

    def _reflected(self, base: Floats, to_eye: Floats) -> Floats:
        """Linear light from 0 to 1: one lamp with a GGX highlight, under a sky and over a floor."""
        surface, normal = self._surface, self._normals()
        rough = np.clip(self._channel(surface.roughness), 0.08, 1)
        metal = np.clip(self._channel(surface.metallic), 0, 1)
        half = (_TO_LAMP + to_eye) / np.linalg.norm(_TO_LAMP + to_eye)
        lamp, eye, mirror = (np.maximum(normal @ v, 0)[:, None] for v in (_TO_LAMP, to_eye, half))
        width = rough**4
        spread = width / (np.pi * (mirror**2 * (width - 1) + 1) ** 2)
        hidden = rough**2 / 2
        highlight = spread * lamp / (4 * _mixed(hidden, 1, lamp) * _mixed(hidden, 1, eye))
        head_on = _mixed(0.04, base, metal)
        shine = _mixed(head_on, np.maximum(1 - rough, head_on), (1 - eye) ** 5)
        upward = 2 * eye * normal[:, 1:2] - to_eye[1]
        seen = _mixed(_GROUND, _SKY, np.clip(0.5 + upward / (0.08 + 2.5 * rough**2), 0, 1))
        ambient = _mixed(_GROUND, _SKY, 0.5 + normal[:, 1:2] / 2) * 0.55
        light = (
            base * (1 - metal) * (ambient + 0.85 * lamp) + shine * seen + 2.4 * head_on * highlight
        )
        glow = np.array(surface.emission, np.float32)
        if surface.emission_map is not None:
            glow = glow * (self._sample(surface.emission_map)[:, :3] / 255) ** 2.2
        return np.clip(light + glow, 0, 1)


def _mixed(start: Floats | float, end: Floats | float, share: Floats) -> Floats:
    return start + (end - start) * share
