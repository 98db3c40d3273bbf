require 'json'
require 'net/http'
require 'vcr'
require 'zlib'

VCR.configure do |config|
  config.cassette_library_dir = 'cassettes'
  config.hook_into :webmock
end

def answer_to(path)
  # Asking for gzip by name keeps Net::HTTP from unpacking it.
  response = Net::HTTP.get_response(URI(ENV.fetch('SHOP') + path), 'Accept-Encoding' => 'gzip')
  text = response['Content-Encoding'] ? Zlib.gunzip(response.body) : response.body
  { body: JSON.parse(text), hasItsLength: response['Content-Length'].to_i == response.body.bytesize }
end

VCR.use_cassette('me') { puts JSON.generate([answer_to('/plain'), answer_to('/gzip')]) }
