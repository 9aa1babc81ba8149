import platform
import shutil
import signal
import subprocess
import zlib
from dataclasses import replace
from pathlib import Path

import pytest

from barpoint.assets import static_file
from barpoint.engine import Engine
from barpoint.engine.local import LocalKernel
from tests.engine.helpers import run, state_of
from tests.needs import missing, program
from tools.train import train

FAR_AHEAD = [
    ("1x3 2x2", "12x5 17x5 19x5"),
    ("1x3 2x2", "barx2 12x5 17x3 19x5"),
    ("6x3 5x3 4x3 3x2 2x2 1x2", "barx4 12x5 17x3 19x3"),
]


def test_kernel_and_weights_fit_in_two_megabytes():
    kernel = zlib.compress(static_file("engine/kernel.wasm").read_bytes())
    assert len(kernel) + static_file("engine/weights.bin").stat().st_size <= 2_000_000


@pytest.fixture(scope="module")
def trainer(tmp_path_factory):
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        pytest.skip("trains on x86-64 Linux")
    program("cc") or missing("GCC with OpenMP")
    compiled = tmp_path_factory.mktemp("compiled") / "trainer"
    train.compile_trainer(compiled)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(train, "compile_trainer", lambda path: shutil.copy(compiled, path))
        yield compiled


def test_refining_starts_from_the_given_weights(trainer, tmp_path, monkeypatch):
    monkeypatch.setattr(train, "REFINING_STAGES", [train.Stage(1, 0, 0)])
    shipped = static_file("engine/weights.bin")
    refined = train.train(tmp_path, seed=7, scale=1, start=shipped)
    assert zlib.decompress(refined.read_bytes()) == zlib.decompress(shipped.read_bytes())


def test_after_a_short_run_from_nothing_being_ahead_is_better_than_being_behind(trainer, tmp_path, monkeypatch):
    monkeypatch.setattr(train, "STAGES", [train.Stage(11_000, 0.01, 0.01)])
    engine = Engine(LocalKernel(train.train(tmp_path, seed=7, scale=1)))
    for ahead in (state_of(*sides) for sides in FAR_AHEAD):
        behind = replace(ahead, position=ahead.position.turned())
        assert run(engine.chances(ahead)).win > run(engine.chances(behind)).win + 0.001


def processor_ticks(process):
    return int(Path(f"/proc/{process.pid}/stat").read_text().split()[13])


def test_neither_a_stop_nor_the_number_of_threads_changes_the_weights(trainer, tmp_path, monkeypatch):
    monkeypatch.setattr(train, "REFINING_STAGES", [train.Stage(4000, 0.002, 0.001)])
    whole, broken = tmp_path / "whole", tmp_path / "broken"
    train.train(whole, seed=7, scale=1, start=static_file("engine/weights.bin"))

    broken.mkdir()
    shutil.copy(whole / "start.raw", broken)
    command, one_thread = [trainer, broken, "7", "4000", "0.002", "0.001"], {"OMP_NUM_THREADS": "1"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=one_thread) as process:
        assert b"Training from 0" in process.stdout.readline()
        began = processor_ticks(process)
        while processor_ticks(process) < began + 3:  # Into its first round of games.
            pass
        process.send_signal(signal.SIGINT)
        process.communicate()
    subprocess.run(command, check=True, capture_output=True, env=one_thread)
    trained = (whole / "weights.raw").read_bytes()
    assert (broken / "weights.raw").read_bytes() == trained != (whole / "start.raw").read_bytes()
