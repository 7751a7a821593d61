import json
import os
import shutil
import subprocess
from pathlib import Path

from PIL import Image

from matls.formats.veduta.examples import vmat
from tests.support import EXAMPLES, EXTENSION

HOSTILE = "</script><img src=https://a.invalid onerror=alert(1)>${x}"


def test_the_report_in_a_browser(project, need, tmp_path):
    modules = EXTENSION / "node_modules"
    need(shutil.which("chromium") and modules.exists(), "Chromium and its driver are not there")
    project.copy(EXAMPLES / "veduta").copy(EXAMPLES / "dyingstar")
    project.write(vmat(f'"albedo": "#2080e0", "unlit": true, "{HOSTILE}": 1'))
    for number in range(200):
        project.write(vmat(f'"albedo": "#0000{number // 2:02x}"', f"z/m{number:03}"))
    assert project.run("report", "-o", "page.html")[0] == 0
    script = Path(__file__).with_name("report_page.cjs")
    environment = os.environ | {"NODE_PATH": str(modules), "CHROMIUM": shutil.which("chromium")}
    command = ["node", script, project.root / "page.html", tmp_path]
    seen = json.loads(subprocess.check_output(command, env=environment, timeout=120))
    assert seen["faults"] == seen["requests"] == []
    assert 10 < seen["cards"] < 50
    assert seen["#faulty"] == seen["search"] == ["crate"]
    assert ("fence" in seen["#unused"], "crate" in seen["#unused"]) == (False, True)
    assert seen["#twins"][:2] == ["m000", "m001"]
    assert seen["#sort"][:2] == ["fence", "planks"]
    assert seen["#tag"] == ["mat_plastic_orange"]
    assert seen["last"] == "planks"
    assert HOSTILE in seen["details"]
    with Image.open(tmp_path / "picture.png") as picture:
        swatch = picture.getpixel((picture.width // 4, picture.height // 2))
    assert all(abs(a - b) <= 4 for a, b in zip(swatch, (0x20, 0x80, 0xE0), strict=False))
