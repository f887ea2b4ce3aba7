"""A throwaway kube-apiserver and etcd on loopback. It has no controllers and no nodes."""

import contextlib
import json
import secrets
import socket
import subprocess
import time

from program import dump, run


def free_ports(count):
    with contextlib.ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


class ApiServer:
    def __init__(self, folder):
        self.folder = folder
        self.processes = {}

    def start(self):
        store, peer, port = free_ports(3)
        store_url, peer_url = f"http://127.0.0.1:{store}", f"http://127.0.0.1:{peer}"
        token = secrets.token_hex()
        key, certificate = self.folder / "key.pem", self.folder / "certificate.pem"
        subject = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
        run("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", certificate, *subject)
        (self.folder / "tokens.csv").write_text(f"{token},test,test,system:masters\n")
        server = {"server": f"https://127.0.0.1:{port}", "certificate-authority": str(certificate)}
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "test",
            "clusters": [{"name": "test", "cluster": server}],
            "users": [{"name": "test", "user": {"token": token}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
        }
        (self.folder / "kubeconfig").write_text(dump(config))

        self._spawn(
            "etcd",
            f"--data-dir={self.folder / 'etcd'}",
            f"--listen-client-urls={store_url}",
            f"--advertise-client-urls={store_url}",
            f"--listen-peer-urls={peer_url}",
            f"--initial-advertise-peer-urls={peer_url}",
            f"--initial-cluster=default={peer_url}",
        )
        self._spawn(
            "kube-apiserver",
            f"--etcd-servers={store_url}",
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            "--endpoint-reconciler-type=none",
            f"--secure-port={port}",
            f"--tls-cert-file={certificate}",
            f"--tls-private-key-file={key}",
            f"--token-auth-file={self.folder / 'tokens.csv'}",
            "--service-account-issuer=test",
            f"--service-account-key-file={certificate}",
            f"--service-account-signing-key-file={key}",
            "--service-cluster-ip-range=10.0.0.0/16",
            "--allow-privileged",
        )
        self._wait_until_ready()

    def stop(self):
        for process in self.processes.values():
            process.kill()
            process.wait()

    def kubectl(self, *arguments, **options):
        own = f"--kubeconfig={self.folder / 'kubeconfig'}", f"--cache-dir={self.folder / 'cache'}"
        return run("kubectl", *own, *arguments, **options)

    def apply(self, text, *flags, **options):
        return self.kubectl("apply", "--server-side", "--validate=strict", "-f", "-", *flags, stdin=text, **options)

    def stored(self, text):
        """Applies the manifests, and returns them as the server then holds them."""
        answer = json.loads(self.apply(text, "-o", "json").stdout)
        return answer.get("items", [answer])

    def _spawn(self, *command):
        with (self.folder / f"{command[0]}.log").open("w") as log:
            self.processes[command[0]] = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)

    def _wait_until_ready(self):
        deadline = time.monotonic() + 300
        while self.kubectl("get", "--raw", "/readyz", status=None).returncode != 0:
            for name, process in self.processes.items():
                assert process.poll() is None, (self.folder / f"{name}.log").read_text()[-2000:]
            assert time.monotonic() < deadline, "the API server did not become ready"
            time.sleep(0.5)
