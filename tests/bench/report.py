"""What every benchmark shares: its options, its tables and its verdicts."""

import argparse
import gc
import resource
import sys
from collections import defaultdict
from statistics import median


def options_for(description, runs=True):
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    if runs:
        parser.add_argument("--runs", type=int, default=3, help="to take the median of")
    return parser


def prepare_generator():
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 32_768), most))
    gc.disable()  # its pauses would count as the servers' latency


def medians(names, measure, runs):
    """Each figure's median for each name, from interleaved runs of `measure(name)`."""
    return medians_of(lambda: ((name, measure(name)) for name in names), runs)


def medians_of(one_run, runs):
    """`one_run()` gives pairs of a name and its figures."""
    taken = defaultdict(lambda: defaultdict(list))
    for run in range(1, runs + 1):
        for name, figures in one_run():
            gc.collect()
            print(f"Run {run}, {name}:", *map(short, figures.values()), file=sys.stderr)
            for figure, value in figures.items():
                taken[figure][name].append(value)
    return {figure: {name: median(row[name]) for name in row} for figure, row in taken.items()}


def short(value):
    if value >= 100 or isinstance(value, int):
        return f"{value:,.0f}"
    return f"{value:.{1 if value >= 10 else 2}f}"


def print_table(table):
    names = list(dict.fromkeys(name for row in table.values() for name in row))
    print("\n| |", " | ".join(names), "|\n|---" + "|--:" * len(names) + "|")
    for figure, row in table.items():
        cells = (short(row[name]) if name in row else "" for name in names)
        print("|", figure, "|", " | ".join(cells), "|")
    print(flush=True)


def missed(what, value, *, most=None, least=None):
    """Print whether a target is met. True if it is not."""
    met = value >= least if most is None else value <= most
    target = f"at least {least:.4g}" if most is None else f"at most {most:.4g}"
    print(f"{'met' if met else 'MISSED'}: {what}: {value:.4g}, {target}", flush=True)
    return not met
