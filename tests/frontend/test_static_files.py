import gzip
import subprocess

from frontend.static_files import OUR_FILES, static_files
from tests.support.programs import require

PARSE_EACH = """
const { readFileSync } = require("node:fs"), { SourceTextModule } = require("node:vm");
for (const file of process.argv.slice(1)) new SourceTextModule(readFileSync(file, "utf8"));
"""


def test_scripts_and_styles_lose_their_comments_and_nothing_else(rf, tmp_path):
    serve, removed = static_files(None), 0
    for number, file in enumerate([*OUR_FILES.rglob("*.js"), *OUR_FILES.rglob("*.css")]):
        address = f"/static/any/{file.relative_to(OUR_FILES).as_posix()}"
        served = serve(rf.get(address)).content
        zipped = serve(rf.get(address, headers={"Accept-Encoding": "gzip"})).content
        assert gzip.decompress(zipped) == served
        in_comment = False
        for line, source in zip(served.split(b"\n"), file.read_bytes().split(b"\n"), strict=True):
            if line != source:
                assert line == b""
                assert in_comment or source.lstrip().startswith((b"//", b"/*")), file
                opens = source.lstrip().startswith(b"/*")
                in_comment = (in_comment or opens) and not source.endswith(b"*/")
                removed += 1
        (tmp_path / f"{number}{file.suffix}").write_bytes(served)
    assert removed
    node = [require("node"), "--experimental-vm-modules", "--no-warnings", "-e", PARSE_EACH]
    subprocess.run([*node, *tmp_path.glob("*.js")], check=True)
