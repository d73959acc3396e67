"""From a page's settings to what it shows. Nothing here keeps state, or knows of Streamlit."""
