"""`streamlit run streamlit_app.py`. Its options are in `.streamlit/config.toml`."""

import sys

import streamlit as st

if sys.version_info < (3, 15):  # noqa: UP036  (a host may default to an older Python)
    sys.exit("Linear Playground needs Python 3.15 or later. Select it in the host's settings.")

from playground.app import MIDDLEWARE, lifespan, page, routes

app = st.App(page, routes=routes(), middleware=MIDDLEWARE, lifespan=lifespan)
