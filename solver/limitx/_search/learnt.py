"""Engines that search with a network, and bringing its file to them."""

import os
import warnings
from abc import abstractmethod
from typing import Any, ClassVar, Self

from limitx._base.errors import FileError, FileWarning, OptionError, located, quoted
from limitx._base.files import read_bytes
from limitx._model.options import SHIPPED
from limitx._model.rules import Rules
from limitx._search.engine import Engine
from limitx._search.networks import (
    ALL_RULES,
    MAX_NETWORK_BYTES,
    Network,
    checksum_in,
    network_path,
    parse_network,
)


class LearntEngine(Engine):
    LAYOUT: ClassVar[int]
    ACTIVATIONS: ClassVar[tuple[str, ...]]

    @abstractmethod
    def __init__(self, rules: Any, network: Network) -> None:
        """Raises ValueError or KeyError if the network's shape and weights do not fit."""

    @staticmethod
    @abstractmethod
    def kernels() -> list[str]:
        """The kernels that this CPU can run, fastest first."""

    @staticmethod
    @abstractmethod
    def upgraded(rules: Any, network: Network) -> Network:
        """A network of format 1 in the present form, with the same values."""

    @classmethod
    def chosen_kernel(cls) -> str:
        """The one that LIMITX_KERNEL names, or else the fastest."""
        available = cls.kernels()
        wanted = os.environ.get("LIMITX_KERNEL", "").strip().lower() or available[0]
        if wanted not in available:
            raise OptionError(
                f"LIMITX_KERNEL is {quoted(wanted)}, but this CPU runs only {', '.join(available)}"
            )
        return wanted

    @classmethod
    def load(cls, rules: Rules, path: str | None) -> Self:
        engine, network = cls.with_network(rules, path)
        if network.rules not in (ALL_RULES, rules.changes()):
            warnings.warn(
                f"{path or SHIPPED}: this network has not learnt these rules, so its estimates "
                "may be off",
                FileWarning,
                stacklevel=2,
            )
        return engine

    @classmethod
    def with_network(cls, rules: Rules, path: str | None) -> tuple[Self, Network]:
        """The engine, and its network in the present form."""
        path = network_path(rules.game, path)
        cls.chosen_kernel()  # a wrong one is no fault of the file
        contents = read_bytes(path, MAX_NETWORK_BYTES)
        with located(path):
            network = parse_network(contents)
            if network.game != rules.game:
                raise FileError(
                    f"this network plays {quoted(network.game)}, not {quoted(rules.game)}"
                )
            try:
                network = network if network.activation else cls.upgraded(rules, network)
                cls._check_design(network)
                engine = cls(rules, network)
                engine.noise, engine.checksum = network.search["noise"], checksum_in(contents)
            except FileError:
                raise
            except (ValueError, KeyError, OverflowError) as error:
                raise FileError(f"the network's shape and weights do not fit ({error})") from None
        return engine, network

    @classmethod
    def _check_design(cls, network: Network) -> None:
        for name, found, known in (
            ("feature layout", network.layout, (cls.LAYOUT,)),
            ("activation", network.activation, cls.ACTIVATIONS),
        ):
            if found not in known:
                raise FileError(
                    f"this network has {name} {quoted(found)}, which this version of limitx does "
                    "not know; upgrade limitx"
                )
