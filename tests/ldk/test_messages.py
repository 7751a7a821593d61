"""Mistakes that the engine misreads without a word get a message that names the cause."""

import pytest


@pytest.mark.parametrize(
    ("entry", "says"),
    [
        ('material_normal_map: "assets\\textures\\new.png"', 'so write "assets/textures/new.png"'),
        ("material_specular: 0,5", "a fraction takes a point"),
    ],
)
def test_the_cause_is_named(project, entry, says):
    project.write({"runtree/a.material": f"material:\n  material_type: 4\n  {entry}\n"})
    (finding,) = project.findings()
    assert says in finding["message"]
