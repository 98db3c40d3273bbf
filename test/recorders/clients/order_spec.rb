require 'json'
require 'net/http'
require 'vcr'

VCR.configure do |config|
  config.cassette_library_dir = 'spec/cassettes'
  config.hook_into :webmock
  config.configure_rspec_metadata!
end

RSpec.describe 'an order', :vcr do
  it 'can be read back' do
    shop = ENV.fetch('SHOP')
    Net::HTTP.get(URI("#{shop}/items"))
    order = JSON.parse(Net::HTTP.post(URI("#{shop}/orders"), '{"sku":"pen"}', 'Content-Type' => 'application/json').body)
    expect(Net::HTTP.get_response(URI("#{shop}/orders/#{order['id']}")).code).to eq('200')
  end
end
