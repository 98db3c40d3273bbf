import gzip
import json
import os

import requests
import vcr


def answer_to(path):
    response = requests.get(os.environ["SHOP"] + path, stream=True)
    sent = response.raw.read(decode_content=False)
    text = gzip.decompress(sent) if "Content-Encoding" in response.headers else sent
    return {"body": json.loads(text), "hasItsLength": int(response.headers["Content-Length"]) == len(sent)}


with vcr.use_cassette("cassettes/me.yaml"):
    print(json.dumps([answer_to("/plain"), answer_to("/gzip")]))
