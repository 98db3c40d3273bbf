import os

import requests
import vcr

SHOP = os.environ["SHOP"]


@vcr.use_cassette("tests/cassettes/test_order.yaml", record_mode="all")
def test_order():
    requests.get(f"{SHOP}/items")
    order = requests.post(f"{SHOP}/orders", json={"sku": "pen"}).json()
    assert requests.get(f"{SHOP}/orders/{order['id']}").ok
