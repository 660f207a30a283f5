-- ARGV: last, horizon.
prepareToWrite()
-- This removes nothing, but after it a full Redis lets the script go on. Compaction needs that.
redis.call('HDEL', meta, '')
redis.call('HSET', meta,
  'last', decimal(math.max(last, tonumber(ARGV[1]))),
  'horizon', decimal(math.max(horizon, tonumber(ARGV[2]))))
return {}
