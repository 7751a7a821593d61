"""The cache saves work and never changes a result."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from matls.images import cache, decoding, png
from matls.images.measuring import measure, measure_relief
from matls.workspace import cache as store


def grey(value):
    return png.encode(png.Header(4, 4, 8, png.GREY, False), (b"\0" + bytes([value]) * 4) * 4)


def records():
    return [each for each in Path(os.environ["MATLINT_CACHE_DIR"]).rglob("*") if each.is_file()]


@pytest.fixture
def image(tmp_path):
    (tmp_path / "a.png").write_bytes(grey(1))
    return tmp_path / "a.png"


@pytest.fixture
def decodes(monkeypatch):
    calls, decode = [], decoding.decode
    monkeypatch.setattr(decoding, "decode", lambda *a, **k: calls.append(a) or decode(*a, **k))
    return calls


@pytest.fixture(params=["fresh", "settled", "no change time"])
def _any_disk(request, monkeypatch):
    monkeypatch.setattr(cache, "SETTLING_NS", 10**12 if request.param == "fresh" else -(10**12))
    monkeypatch.setattr(cache, "HAS_CHANGE_TIME", request.param != "no change time")


@pytest.mark.usefixtures("_any_disk")
def test_an_image_is_measured_once(image, decodes):
    path = str(image)
    assert measure(path, True) == measure(path, True)
    assert measure_relief(path, path, True) == measure_relief(path, path, True)
    assert len(decodes) == 3


@pytest.mark.usefixtures("_any_disk")
def test_a_replaced_image_of_the_same_size_and_time_is_measured_again(image):
    before = image.stat()
    for value in (1, 2, 3):
        image.write_bytes(grey(value))
        os.utime(image, ns=(before.st_atime_ns, before.st_mtime_ns))
        assert (image.stat().st_size, measure(str(image), True).flat) == (before.st_size, value)


def test_a_fresh_image_stays_known_once_it_settles(image, decodes, monkeypatch):
    monkeypatch.setattr(cache, "HAS_CHANGE_TIME", True)
    facts = measure(str(image), True)
    monkeypatch.setattr(cache, "SETTLING_NS", -(10**12))
    assert measure(str(image), True) == facts
    monkeypatch.delattr(cache, "_digest")
    assert (measure(str(image), True), len(decodes)) == (facts, 1)


@pytest.mark.usefixtures("_any_disk")
def test_an_image_that_changes_while_it_is_measured_is_not_stored(image):
    entry = cache.CachedMeasurement(str(image))
    assert entry.load() is None
    image.write_bytes(grey(2))
    entry.store("stale")
    assert records() == []


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-5],
        lambda data: data.replace(b"1.0", b"7.0"),
        bytes.upper,
    ],
)
def test_a_corrupt_record_is_a_miss(image, damage):
    facts = measure(str(image), True)
    (record,) = records()
    record.write_bytes(damage(record.read_bytes()))
    assert measure(str(image), True) == facts


def test_a_folder_that_cannot_be_written_changes_nothing(image, monkeypatch):
    monkeypatch.setenv("MATLINT_CACHE_DIR", str(image))
    assert measure(str(image), True).flat == 1


def test_writers_at_once_agree(image):
    with ThreadPoolExecutor(4) as pool:
        assert {each.flat for each in pool.map(measure, [str(image)] * 40, [True] * 40)} == {1}
    assert len(records()) == 1


@pytest.mark.parametrize(("age", "first_kept"), [(0, 0), (store.KEPT_SECONDS, 22)])
def test_only_records_that_are_old_and_surplus_go(monkeypatch, age, first_kept):
    monkeypatch.setattr(store, "KEPT_RECORDS", 8)
    for number in range(30):
        for record in records():
            os.utime(record, (0, record.stat().st_mtime - 10))
        store.CacheEntry("PIL", str(number)).write(number)
    for record in records():
        os.utime(record, (0, record.stat().st_mtime - age))
    store.trim.cache_clear()
    store.CacheEntry("PIL", "30").write(30)
    kept = [n for n in range(31) if store.CacheEntry("PIL", str(n)).read() == n]
    assert kept == list(range(first_kept, 31))
