"""What the server does when it starts."""

import asyncio
import gc
import pkgutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from typing import Any

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import net_util

import sgd_lab
from sgd_core.warm_up import warm_up
from sgd_lab.stage.files import plotly_script
from sgd_lab.visitors import tidy_up_after_visitors


def _keep_to_this_machine() -> None:
    """Two things that Streamlit does have no setting."""
    # An upload over 1 MB would pass through a temporary file. 0 means no limit.
    MultiPartParser.spool_max_size = 0
    # To judge a request from another site, it would ask the internet for this machine's address.
    vars(net_util).update(get_external_ip=lambda: None, get_internal_ip=lambda: None)


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[dict[str, Any]]:
    print("Preparing the training loops. The first start compiles them, which takes 10 to 20 seconds.", flush=True)
    _keep_to_this_machine()
    warm_up()
    plotly_script()
    for module in pkgutil.walk_packages(sgd_lab.__path__, "sgd_lab."):  # or the first visitor would wait for them
        if not module.name.endswith("__main__"):
            import_module(module.name)
    gc.freeze()  # the libraries stay for good, so no later collection need look at them
    tidying = asyncio.create_task(tidy_up_after_visitors())
    yield {}
    tidying.cancel()
