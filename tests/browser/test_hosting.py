"""Two replicas behind nginx, set up as docs/hosting.md says."""

import re
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from benchmarks.browser import APP, ROOT, free_port, serve

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
TABLE = "a,b,c\n" + "0,0,no\n1,0,no\n3,3,yes\n4,2,yes\n" * 50_000  # over nginx's default limit
DEBIAN_SITE = """server {
    listen 80 default_server; listen [::]:80 default_server; server_name _;
    root /var/www/html; location / { try_files $uri $uri/ =404; }
}"""


@contextmanager
def proxy(folder, replicas):
    port = free_port()
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    site = re.search("```nginx(.*?)```", manual, re.DOTALL)[1]
    site = (site + DEBIAN_SITE).replace("listen 80", f"listen 127.0.0.1:{port}")
    site = site.replace("listen [::]:80", f"listen [::1]:{port}")
    for written, real in zip((":8501", ":8502"), replicas, strict=True):
        site = site.replace(written, f":{real}")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {scratch}"
        f"log_format who '$upstream_addr $request_uri'; access_log {folder}/log who; {site} }}"
    )
    nginx = subprocess.Popen([NGINX, "-c", folder / "nginx.conf", "-e", folder / "errors"])
    try:
        yield f"http://localhost:{port}/class/"
    finally:
        nginx.kill()
        nginx.wait()


@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
def test_visitors_spread_over_replicas_and_outlast_one(visitor, tmp_path):
    ports = [free_port(), free_port()]
    command = [*APP, "--server.baseUrlPath", "class"]
    with ExitStack() as first, proxy(tmp_path, ports) as url, serve(command, port=ports[1]):
        first.enter_context(serve(command, port=ports[0]))
        seated = {}
        for seed in range(30):
            app = visitor(url).open(f"algorithm=logistic&seed={seed}")
            asked = re.findall(r":(\d+) \S+/ask/opening", (tmp_path / "log").read_text())
            seated.setdefault(int(asked[-1]), app)
            if len(seated) == 2:
                break
        assert sorted(seated) == sorted(ports)
        for app in seated.values():
            app.upload(TABLE)
            assert app.until(data="file").press("Step", 3).step == 3
        first.close()
        for app in seated.values():
            app.tab("Scores")
            expect(app.panel).to_contain_text("100,000", timeout=60_000)
            assert app.press("Step").step == 4
            app.page.get_by_role("link", name="Words").click()
            assert "/class/words?" in app.until(data="votes").reload().page.url


@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
def test_a_link_with_the_longest_text_passes_the_proxy(visitor, tmp_path):
    port, text = free_port(), "好" * 2_000
    command = [*APP, "--server.baseUrlPath", "class"]
    with proxy(tmp_path, [port, free_port()]) as url, serve(command, port=port):
        app = visitor(url + "words").open(f"data=votes&say={quote(text)}")
        assert app.press("Step").reload().query["say"] == text
