"""The status: the user's sidecars and models, the assistants set up, and the recent calls."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import psutil

from lemmata.files import private_folder
from lemmata.harness.callers.assistants import ASSISTANTS
from lemmata.harness.callers.calls import Call, read_calls
from lemmata.harness.callers.collection import collected_folder, collected_goals, own_model
from lemmata.harness.callers.setup import read_receipt
from lemmata.sidecar.endpoint import listening_process, models_at
from lemmata.sidecar.shipped import shipped_models

MEGABYTE = 1 << 20


@dataclass(frozen=True)
class RunningSidecar:
    socket: str
    pid: int
    stopped: bool
    megabytes: int
    models: list[str]


@dataclass(frozen=True)
class CallSummary:
    """The recent calls of one caller. Each table counts calls, the most frequent first."""

    calls: int
    guided: int
    last: float
    models: dict[str, int]
    endings: dict[str, int]
    failures: dict[str, int]


@dataclass(frozen=True)
class Status:
    sidecars: list[RunningSidecar]
    shipped_models: list[str]
    own_model: str | None
    set_up: list[str]
    collecting: list[str]
    collected_goals: int
    callers: dict[str, CallSummary]


def running_sidecars(folder: Path) -> Iterator[RunningSidecar]:
    for path in sorted(folder.glob("*.sock")):
        with suppress(OSError, psutil.Error):
            process = psutil.Process(listening_process(path))
            stopped = process.status() == psutil.STATUS_STOPPED
            megabytes = process.memory_info().rss // MEGABYTE
            yield RunningSidecar(str(path), process.pid, stopped, megabytes, models_at(path))


def counted(values: Iterable[str | None]) -> dict[str, int]:
    return dict(Counter(filter(None, values)).most_common())


def summarise(calls: list[Call]) -> CallSummary:
    guided = [call for call in calls if call.is_guided]
    return CallSummary(
        calls=len(calls),
        guided=len(guided),
        last=calls[-1].started,
        models=counted(call.model for call in guided),
        endings=counted(call.ending for call in calls),
        failures=counted(call.failure for call in calls),
    )


def current_status() -> Status:
    folder = private_folder()
    receipts = {name: found for name, kind in ASSISTANTS.items() if (found := read_receipt(kind()))}
    calls = sorted(read_calls(folder), key=lambda call: call.caller)
    by_caller = groupby(calls, key=lambda call: call.caller)
    return Status(
        sidecars=list(running_sidecars(folder)),
        shipped_models=[path.stem for path in shipped_models()],
        own_model=str(own_model()) if own_model().exists() else None,
        set_up=list(receipts),
        collecting=[name for name, receipt in receipts.items() if receipt.collects],
        collected_goals=len(collected_goals()),
        callers={caller: summarise(list(group)) for caller, group in by_caller},
    )


def listed(counts: dict[str, int]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.items())


def describe_calls(caller: str, summary: CallSummary) -> Iterator[str]:
    last = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(summary.last))
    yield f"Recent calls by {caller}: {summary.calls}, the last at {last}"
    models = ", ".join(f"{count} by {model}" for model, count in summary.models.items())
    yield f"  Guided: {summary.guided}" + (f" ({models})" if models else "")
    for reason, count in summary.failures.items():
        yield f"  Guidance failed in {count}: {reason}"
    if rest := summary.calls - summary.guided - sum(summary.failures.values()):
        yield f"  Not guided: {rest} (the search never began)"
    yield f"  Endings: {listed(summary.endings)}"


def describe(status: Status) -> Iterator[str]:
    for sidecar in status.sidecars:
        state = "stopped until the next call" if sidecar.stopped else "running"
        yield f"Sidecar: {state}, process {sidecar.pid}, {sidecar.megabytes} MB"
        yield f"  Socket: {sidecar.socket}"
        yield f"  Models: {', '.join(sidecar.models)}"
    if not status.sidecars:
        yield "Sidecar: not running; the next guided call starts one"
        yield f"  Models: {', '.join(status.shipped_models)}"
    if status.own_model:
        yield f"Your own model: {status.own_model}; `lemmata learn --revert` sets it aside"
    names = [name + " (collecting goals)" * (name in status.collecting) for name in status.set_up]
    yield f"Set up: {', '.join(names) or 'no proof assistant; see `lemmata setup --help`'}"
    if status.collecting or status.collected_goals:
        yield f"Collected goals: {status.collected_goals}, in {collected_folder()}"
    for caller, summary in status.callers.items():
        yield from describe_calls(caller, summary)
    if not status.callers:
        yield "Recent calls: none"
