"""What the installed command runs. Streamlit reads the options in `.streamlit` beside it."""

import streamlit as st

from playground.app import MIDDLEWARE, lifespan, page, routes

app = st.App(page, routes=routes(), middleware=MIDDLEWARE, lifespan=lifespan)
