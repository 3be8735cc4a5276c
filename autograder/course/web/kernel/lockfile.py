"""Pyodide's list of the libraries that it can load."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Lockfile:
    packages: dict[str, dict[str, Any]]

    def providers(self, modules: set[str]) -> set[str]:
        """The libraries that these modules belong to: scikit-learn for sklearn."""
        return {name for name, package in self.packages.items() if modules.intersection(package["imports"])}

    def with_dependencies(self, libraries: Iterable[str]) -> set[str]:
        found: set[str] = set()
        waiting = list(libraries)
        while waiting:
            name = re.sub(r"[-_.]+", "-", waiting.pop()).lower()
            if name not in found:
                found.add(name)
                waiting += self.packages[name]["depends"]
        return found

    def files_for(self, libraries: Iterable[str]) -> set[str]:
        return {self.packages[name]["file_name"] for name in self.with_dependencies(libraries)}
