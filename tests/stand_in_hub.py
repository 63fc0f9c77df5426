"""As much of the Hub's HTTP API as uploading, downloading and `load_dataset` use."""

import base64
import hashlib
import json
import re
from http.server import BaseHTTPRequestHandler
from urllib.parse import unquote, urlsplit


def commit_of(files):
    return hashlib.sha1(b"".join(name.encode() + files[name] for name in sorted(files))).hexdigest()


def hub(repositories):
    """A handler that keeps each repository's files in `repositories[kind, id]`."""

    class Hub(BaseHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def reply(self, body, status=200, **headers):
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
            self.send_response(status)
            for name, value in (headers | {"Content-Length": len(body)}).items():
                self.send_header(name.replace("_", "-"), str(value))
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(body)

        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            base = f"http://{self.headers['Host']}"
            if self.path == "/api/validate-yaml":
                return self.reply({})
            if self.path == "/api/repos/create":
                new = json.loads(body)
                kind, name = new.get("type", "model"), f"{new['organization']}/{new['name']}"
                repositories.setdefault((kind, name), {".gitattributes": b""})
                return self.reply({"url": f"{base}/{kind}s/{name}".replace("/models/", "/")})
            kind, name, action = re.match(r"/api/(\w+)s/([^/]+/[^/]+)/([\w-]+)", self.path).groups()
            files = repositories[kind, name]
            if action == "preupload":
                plain = {"uploadMode": "regular", "shouldIgnore": False}
                return self.reply(
                    {"files": [{"path": f["path"]} | plain for f in json.loads(body)["files"]]}
                )
            if action != "commit":
                return self.reply({}, 404)
            for change in map(json.loads, body.splitlines()):
                if change["key"] == "file":
                    files[change["value"]["path"]] = base64.b64decode(change["value"]["content"])
                elif change["key"] == "deletedFile":
                    del files[change["value"]["path"]]
            commit = commit_of(files)
            return self.reply({"commitUrl": f"{base}/{name}/commit/{commit}", "commitOid": commit})

        def do_GET(self):
            pattern = (
                r"(?:/api)?(?:/(model|dataset|space)s)?/([^/]+/[^/]+)(?:/(\w+)/([^/]+)/?(.*))?"
            )
            found = re.fullmatch(pattern, unquote(urlsplit(self.path).path))
            kind, name, action, revision, path = found.groups() if found else [None] * 5
            if (files := repositories.get((kind or "model", name))) is None:
                return self.reply({}, 404, X_Error_Code="RepoNotFound")
            commit = commit_of(files)
            if revision not in (None, "main", commit):
                return self.reply({}, 404, X_Error_Code="RevisionNotFound")
            if action == "tree":
                return self.reply(self.tree(files, path, "recursive=true" in self.path.lower()))
            if action != "resolve":
                return self.reply(
                    {"id": name, "sha": commit, "siblings": [{"rfilename": f} for f in files]}
                )
            if path not in files:
                return self.reply({}, 404, X_Error_Code="EntryNotFound", X_Repo_Commit=commit)
            return self.reply(files[path], ETag=commit_of({"": files[path]}), X_Repo_Commit=commit)

        do_HEAD = do_GET

        @staticmethod
        def tree(files, folder, recursive):
            prefix = f"{folder}/" if folder else ""
            below = [path for path in files if path.startswith(prefix)]
            shown = {
                p if recursive else prefix + p.removeprefix(prefix).split("/")[0] for p in below
            }
            return [
                {
                    "type": "file" if path in files else "directory",
                    "path": path,
                    "size": len(files.get(path, b"")),
                    "oid": commit_of({"": files.get(path, b"")}),
                }
                for path in sorted(shown)
            ]

    return Hub
