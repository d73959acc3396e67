"""The command, start-up, and the one module that reaches into Streamlit."""
