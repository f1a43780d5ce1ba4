"""Puts the built site inside the wheel that pip installs, so that `hextable serve` needs no Node."""

import subprocess
import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        build = "from tools import environment, site; environment.install_web_packages(); site.build()"
        if subprocess.call([sys.executable, "-c", build], cwd=self.root):
            sys.exit("The site could not be built: the cause is above.")
        build_data["force_include"]["dist"] = "pyrules/site"
