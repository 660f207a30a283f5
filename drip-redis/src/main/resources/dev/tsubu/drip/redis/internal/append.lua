-- ARGV, for each entry: at (0 for the clock), exact, tags, value, conditions (each a tag and its 8-byte key).
-- Returns for each its key, 0 if a condition did not hold, or -1 if it can have no key.
local function hold(conditions)
  local position = 1
  while position <= #conditions do
    local tag, expected
    tag, expected, position = struct.unpack('sc8', conditions, position)
    local newest = tag == '' and (entryBefore(MAX_KEY + 1, '') or { 0 })[1] or newestKey(tag)
    if packed(newest) ~= expected then return false end
  end
  return true
end

local time = redis.call('TIME')
local now = time[1] * 1000000 + time[2]
local results, before = {}, last
prepareToWrite()
for i = 1, #ARGV, 5 do
  local at, exact, tags, value = tonumber(ARGV[i]), ARGV[i + 1] == '1', ARGV[i + 2], ARGV[i + 3]
  local key = math.max(at == 0 and now or at, last + 1)
  if not hold(ARGV[i + 4]) then
    key = 0
  elseif key > MAX_KEY or (exact and key ~= at) then
    key = -1
  else
    redis.call('XADD', log, id(key), 'tags', tags, 'value', value)
    for tag in eachTag(tags) do
      redis.call('ZADD', index, 0, tag .. '\0' .. packed(key))
      if value == '' then redis.call('ZREM', live, tag) else redis.call('ZADD', live, 0, tag) end
    end
    last = key
  end
  results[#results + 1] = key
end
if last > before then redis.call('HSET', meta, 'last', decimal(last)) end
return results
