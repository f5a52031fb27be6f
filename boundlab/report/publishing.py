"""Write a run's folder: figures, CSV data, ``index.html``, and ``results.json`` last."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from boundlab.exhibits import Picture
from boundlab.report import html
from boundlab.report.drawings import FORMATS, drawings
from boundlab.report.folder import Staging, staging
from boundlab.report.sheets import sheets
from boundlab.results import ClaimResult, Results
from boundlab.running.driver import Watch, unwatched
from boundlab.running.workers import Workers
from boundlab.tasks import Fault


def write(
    results: Results,
    folder: Path,
    pictures: Sequence[Picture] = (),
    workers: Workers | None = None,
    watch: Watch = unwatched,
) -> Results:
    """Publish results, and return them with the paths of their files."""
    workers = workers or Workers()
    with staging(folder) as stage:
        planned = [
            (claim.id, stage.reserve("figures", claim.id, drawing.name, FORMATS), drawing)
            for claim in results
            for drawing in drawings(claim, pictures)
        ]
        failed: dict[str, str] = {}
        for position, files in watch(workers.map([d.files for _, _, d in planned]), len(planned)):
            stem = planned[position][1]
            if isinstance(files, Fault):
                failed[stem] = f"{stem} could not be drawn: {files}"
                continue
            for suffix, content in files.items():
                stage.add(f"{stem}.{suffix}", content)
        claims = []
        for claim in results:
            drawn = {
                f"{s}.png": d.caption for id, s, d in planned if id == claim.id and s not in failed
            }
            claims.append(_with_files(claim, drawn, folder, stage))
        run = replace(results.run, warnings=sorted(failed.values()))
        results = replace(results, claims=claims, run=run)
        stage.add("index.html", html.page(results).encode())
        stage.add("results.json", results.to_json())
    return results


def _with_files(
    claim: ClaimResult, drawn: dict[str, str], folder: Path, stage: Staging
) -> ClaimResult:
    # A user's own pictures cannot be redrawn without their file, so stored ones stay listed.
    stored = zip(claim.figures, claim.captions, strict=False)
    figures = drawn | {p: c for p, c in stored if p not in drawn and (folder / p).is_file()}
    data = []
    for name, content in sheets(claim):
        data.append(f"{stage.reserve('data', claim.id, name, ['csv'])}.csv")
        stage.add(data[-1], content)
    return replace(claim, figures=[*figures], captions=[*figures.values()], data=data)
