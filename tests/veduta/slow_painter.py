"""A painter with no shortcuts: one pixel at a time, and every sample of it."""

import math
from functools import reduce
from operator import add

import numpy as np

F = np.float32
OFFSETS = [(x / 8, y / 8) for y in (1, 3, 5, 7) for x in (1, 3, 5, 7)]


def number(layer, key, default=0):
    return float(F(layer.get(key, default)))


def pair(layer, key):
    return [float(F(each)) for each in layer[key]]


def rgba(text):
    return np.array([*bytes.fromhex(text[1:]), 255][:4], F) / F(255)


def faded(colour, alpha):
    return np.array([*colour[:3], alpha], F)


def heading(layer):
    degrees = number(layer, "angle_deg")
    exact = {0: (1, 0), 90: (0, 1), 180: (-1, 0), 270: (0, -1)}
    radians = degrees * (math.pi / 180)
    return exact.get(degrees % 360) or (math.cos(radians), math.sin(radians))


def between(a, b, t):
    return a + (b - a) * t


def premultiplied(colour):
    wide = colour.astype(float)
    return np.array([*(wide[:3] * wide[3]), wide[3]])


def average(samples):
    total = reduce(add, samples)
    if not total[3]:
        return np.zeros(4, F)
    return faded(np.clip(total * (1 / total[3]), 0, 1), total[3] / len(samples))


def scramble(n):
    n = (n ^ n >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    n = (n ^ n >> 27) * 0x94D049BB133111EB % 2**64
    return n ^ n >> 31


def lattice(seed, octave, i, j):
    start = (seed ^ 0x9E3779B97F4A7C15 * (octave + 1)) % 2**64
    return (scramble(scramble(scramble(start) ^ i) ^ j) >> 11) / 2**53


class SlowPainter:
    """`images` holds decoded RGBA by path. The method for a type of layer gives a pixel's RGBA."""

    def __init__(self, texture, images):
        self.texture, self.images = texture, images
        self.width, self.height = texture["size"]

    def paint(self):
        stacks = [each["layers"] for each in self.texture.get("frames", [{"layers": []}])]
        shared, columns = self.texture["layers"], range(self.width)
        rows = [
            [self.pixel(shared + own, x, y) for own in stacks for x in columns]
            for y in range(self.height)
        ]
        return np.floor(np.clip(np.array(rows, F), 0, 1) * 255 + 0.5).astype(np.uint8)

    def pixel(self, layers, x, y):
        old, cover = np.zeros(3, F), F(0)
        for layer in layers:
            given = getattr(self, layer["type"])(layer, x, y)
            new, a = given[:3], given[3] * F(layer.get("opacity", 1))
            blended = {
                "normal": new,
                "multiply": old * new,
                "screen": 1 - (1 - old) * (1 - new),
                "add": np.minimum(1, old + new),
            }[layer.get("blend", "normal")]
            if a == 0:
                continue
            if cover == 0:
                old, cover = new, a
            elif cover == 1:
                old = between(old, blended, a)
            else:
                total = a + cover * (1 - a)
                old = (a * (1 - cover) * new + a * cover * blended + (1 - a) * cover * old) / total
                cover = min(total, F(1))
        return faded(old, cover)

    def solid(self, layer, x, y):
        return rgba(layer["color"])

    def checker(self, layer, x, y):
        column = (2 * x + 1) * layer["cells"] // (2 * self.width)
        row = (2 * y + 1) * layer["cells"] // (2 * self.height)
        return rgba(layer["colors"][(column + row) % 2])

    def noise(self, layer, x, y):
        tiling, across = self.texture.get("tiling"), number(layer, "scale", 8)
        down = self.height * across / self.width
        if tiling:
            across = max(1, int(across + 0.5))
            down = max(1, int(self.height * across / self.width + 0.5))

        def cell(pixel, count, side):
            part, whole = math.modf((2 * pixel + 1) * count / (2 * side))
            ends = [int(n % count if tiling else n) for n in (whole, whole + 1)]
            return ends, part * part * (3 - 2 * part)

        total = weights = 0
        for octave in range(layer.get("octaves", 1)):
            columns, p = cell(x, across * 2**octave, self.width)
            rows, q = cell(y, down * 2**octave, self.height)
            corners = [[lattice(layer["seed"], octave, i, j) for i in columns] for j in rows]
            total += between(*(between(*row, p) for row in corners), q) / 2**octave
            weights += 1 / 2**octave
        colour = rgba(layer["color"])
        return faded(colour, colour[3] * F(total * (1 / weights)))

    def stripes(self, layer, x, y):
        (c, s), width, colours = heading(layer), number(layer, "width"), layer["colors"]
        bands = [math.floor(((x + dx) * c + (y + dy) * s) / width) for dx, dy in OFFSETS]
        samples = np.array([rgba(colours[band % len(colours)]) for band in bands])
        if (samples == samples[0]).all():
            return samples[0]
        return average([premultiplied(each) for each in samples])

    def rect(self, layer, x, y):
        (left, top), (width, height) = pair(layer, "xy"), pair(layer, "size")
        radius = min(number(layer, "corner"), width / 2, height / 2)
        offset = left + width / 2, top + height / 2
        return self._box(layer, x, y, offset, width / 2, height / 2, radius)

    def circle(self, layer, x, y):
        return self._box(layer, x, y, pair(layer, "center"), *[number(layer, "radius")] * 3)

    def _box(self, layer, x, y, centre, hx, hy, r):
        def distance(dx, dy, hx, hy, r):
            ex, ey = abs(x + dx - centre[0]) - (hx - r), abs(y + dy - centre[1]) - (hy - r)
            px, py = max(ex, 0), max(ey, 0)
            return math.sqrt(px * px + py * py) + min(max(ex, ey), 0) - r

        inset, colour = number(layer, "outline"), rgba(layer["color"])
        covered = [each for each in OFFSETS if distance(*each, hx, hy, r) <= 0]
        if 0 < inset < min(hx, hy):
            hole = hx - inset, hy - inset, max(r - inset, 0)
            covered = [each for each in covered if distance(*each, *hole) >= 0]
        return faded(colour, colour[3] * F(len(covered)) / 16)

    def gradient(self, layer, x, y):
        c, s = heading(layer)
        corners = [(i, j) for i in (0, self.width - 1) for j in (0, self.height - 1)]
        here, *ends = [(i + 0.5) * c + (j + 0.5) * s for i, j in [(x, y), *corners]]
        low, high = min(ends), max(ends)
        t = F(min(max((here - low) / (high - low), 0), 1) if high > low else 0)
        start, end, w = rgba(layer["from"]), rgba(layer["to"]), 1 - t
        if start[3] == end[3]:
            return faded(start * w + end * t, start[3])
        alpha = start[3] * w + end[3] * t
        mixed = start * start[3] * w + end * end[3] * t
        return faded(np.minimum(mixed / (alpha or 1), 1), alpha)

    def image(self, layer, x, y):
        source = self.images[layer["path"]]
        if "rect" in layer:
            left, top, width, height = layer["rect"]
            source = source[top : top + height, left : left + width]
        height, width = source.shape[:2]
        zoom = (max if layer["fit"] == "cover" else min)(self.width / width, self.height / height)
        is_stretched = layer["fit"] == "stretch"

        def taps(pixel, side, texels):
            placed = side if is_stretched else texels * zoom
            origin, ratio = (side - placed) / 2, texels / placed
            count, found = max(1, math.ceil(ratio)), []
            for tap in range(count):
                at = min(max(pixel + (tap + 0.5) / count, origin), origin + placed)
                u = (at - origin) * ratio - 0.5
                ends = [min(max(math.floor(u) + step, 0), texels - 1) for step in (0, 1)]
                found.append((ends, u - math.floor(u)))
            return found, max(0, min(pixel + 1, origin + placed) - max(pixel, origin))

        (across, bx), (down, by) = taps(x, self.width, width), taps(y, self.height, height)
        samples = [
            between(
                *(between(*(premultiplied(source[j, i] / 255) for i in columns), p) for j in rows),
                q,
            )
            for rows, q in down
            for columns, p in across
        ]
        colour = average(samples)
        return faded(colour, colour[3] * F(bx * by))
