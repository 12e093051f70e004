"""Flags for choosing networks and their options, made from the catalogue and shared by the commands."""

import argparse
import os
from collections.abc import Collection, Sequence
from typing import Any

from hopfield_gui.cli.flags import add_parameter, flag_of
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.parameters import Number, Options, Parameter
from hopfield_gui.formats.weights import load_weights
from hopfield_gui.networks.catalogue import (
    DEFAULT_NETWORK,
    NETWORKS,
    OWN_WEIGHTS,
    Network,
    every_network,
    find_network,
)
from hopfield_gui.networks.options import CONVENTIONS, HEATING, ORDER, UPDATE, WEIGHTS
from hopfield_gui.networks.setup import Setup

# A course's conventions can be given once for any network; one that has no use for them goes without.
_CONVENTIONS = frozenset(parameter.name for parameter in (*CONVENTIONS, UPDATE, ORDER))


def add_network_options(
    parser: argparse.ArgumentParser,
    default: Sequence[str] = (DEFAULT_NETWORK,),
    without: Collection[str | None] = (),
) -> None:
    """`without` names the options that the command sets itself."""
    group = parser.add_argument_group("the network")
    add = group.add_argument
    add(
        "--network",
        nargs="+",
        action="extend",
        metavar="NAME",
        help=f"one, or several to compare, of: {', '.join(every_network())} (default {' '.join(default)})",
    )
    add(
        "--seed",
        type=int,
        default=0,
        metavar="N",
        help="fixes the noise, the order and any damage (default 0)",
    )
    for parameter in _parameters().values():
        if parameter.name in without:
            parser.set_defaults(**{parameter.name: None})
        else:
            add_parameter(group, parameter, _help(parameter))


def setups_from_arguments(
    arguments: argparse.Namespace,
    default: Sequence[str] = (DEFAULT_NETWORK,),
    supplied: Options | None = None,
    base: Setup | None = None,
) -> list[Setup]:
    """Each chosen network with the given options that it has. One that none of them uses is an error.

    `supplied` are options that the command will set later, and that may give others their effect.
    `base` is a project's setup, which the flags change.
    """
    given = _given(arguments)
    if WEIGHTS.name in given:
        given[WEIGHTS.name], default = WEIGHTS.check(load_weights(given[WEIGHTS.name])), [OWN_WEIGHTS.name]
    networks = [find_network(name) for name in dict.fromkeys(arguments.network or default)]
    setups = [
        (base or Setup()).switched_to(n.name).with_options(**{k: given[k] for k in given if k in n.defaults})
        for n in networks
    ]
    for parameter in (_parameters()[name] for name in given if name not in _CONVENTIONS):
        users = [setup for setup in setups if parameter.name in setup.defaults]
        if not users:
            raise InputError(
                "{flag} is not an option of {chosen}. It is for: {owners}.",
                flag=flag_of(parameter),
                chosen=" or ".join(setup.name for setup in setups),
                owners=", ".join(network.name for network in _owners(parameter)),
            )
        own = (each for setup in users for each in setup.network.parameters if each.name == parameter.name)
        if not any(
            each.relevant({**setup.values, **(supplied or {})})
            for each, setup in zip(own, users, strict=True)
        ):
            if parameter not in HEATING:
                raise InputError("{flag} has no effect with the other options.", flag=flag_of(parameter))
            raise InputError(
                "{flag} has no effect with this --temperature and --schedule.", flag=flag_of(parameter)
            )
    return setups


def networks_for_flags(arguments: argparse.Namespace, names: Sequence[str]) -> list[str]:
    """Those of `names` that have every option that was given."""
    needed = _given(arguments).keys() - _CONVENTIONS
    return [name for name in names if needed <= NETWORKS[name].defaults.keys()]


def take_files_after_networks(arguments: argparse.Namespace) -> list[str]:
    """In `--network hebb a.csv` the flag swallows the file. Remove such words from it, and return them."""
    names = arguments.network or []
    files = [word for word in names[1:] if word not in every_network() and os.path.lexists(word)]
    arguments.network = [word for word in names if word not in files]
    return files


def _given(arguments: argparse.Namespace) -> dict[str, Any]:
    return {name: value for name in _parameters() if (value := getattr(arguments, name)) is not None}


def _parameters() -> dict[str, Parameter]:
    return {
        parameter.name: parameter for network in every_network().values() for parameter in network.parameters
    }


def _owners(parameter: Parameter) -> list[Network]:
    return [network for network in every_network().values() if parameter.name in network.defaults]


def _help(parameter: Parameter) -> str:
    owners = _owners(parameter)
    defaults = {network.defaults[parameter.name] for network in owners}
    default = (
        f" Default {parameter.default}." if len(defaults) == 1 else " The default depends on the network."
    )
    if parameter.default in ("", ()):
        default = ""
    elif (
        isinstance(parameter, Number)
        and parameter.lowest_means
        and defaults == {parameter.low}
        and parameter.low < 0
    ):
        default = ""  # The lowest value stands for no number.
    few = len(owners) <= len(NETWORKS) / 2
    return (
        parameter.help + default + (f" For {', '.join(network.name for network in owners)}." if few else "")
    )
