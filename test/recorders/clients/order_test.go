package order

import (
	"encoding/json"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/dnaeon/go-vcr/recorder"
)

func TestOrder(t *testing.T) {
	shop := os.Getenv("SHOP")
	tape, err := recorder.New("testdata/order")
	if err != nil {
		t.Fatal(err)
	}
	defer tape.Stop()
	client := &http.Client{Transport: tape}
	must := func(response *http.Response, err error) *http.Response {
		if err != nil {
			t.Fatal(err)
		}
		return response
	}

	must(client.Get(shop + "/items"))
	var order struct{ ID string }
	made := must(client.Post(shop+"/orders", "application/json", strings.NewReader(`{"sku":"pen"}`)))
	if err := json.NewDecoder(made.Body).Decode(&order); err != nil {
		t.Fatal(err)
	}
	must(client.Get(shop + "/orders/" + order.ID))
}
