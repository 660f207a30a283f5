-- ARGV: last, horizon.
prepareToWrite()
redis.call('HSET', meta,
  'last', decimal(math.max(last, tonumber(ARGV[1]))),
  'horizon', decimal(math.max(horizon, tonumber(ARGV[2]))))
return {}
