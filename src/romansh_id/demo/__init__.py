"""The Gradio demo, and the site that it shares with the page that runs in a browser.

`language`, `wording` and `answer` also run under Pyodide: they import only the library and Jinja.
"""
