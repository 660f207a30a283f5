-- ARGV: key.
return { fetch(tonumber(ARGV[1])) }
