"""Everything around the stage that Streamlit draws."""
