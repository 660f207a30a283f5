-- ARGV: keys, ascending. Returns the horizon, and how many of the keys it got through.
prepareToWrite()
local done, greatest, bytes = 0, 0, 0
while done < #ARGV and bytes < PAGE_BYTES do
  done = done + 1
  local key = tonumber(ARGV[done])
  local entry = fetch(key)
  if entry then
    redis.call('XDEL', log, id(key))
    for tag in eachTag(entry[2]) do
      redis.call('ZREM', index, tag .. '\0' .. packed(key))
      if newestKey(tag) == 0 then redis.call('ZREM', live, tag) end
    end
    greatest, bytes = key, bytes + #entry[2] + #entry[3]
  end
end
-- Last, because a full Redis lets a script go on once it has deleted something.
if greatest > 0 then
  horizon = math.min(math.max(greatest, horizon + 1), MAX_KEY)
  redis.call('HSET', meta, 'last', decimal(math.max(last, horizon)), 'horizon', decimal(horizon))
end
return { horizon, done }
