-- Stands between the prelude and each script that appends.
local time = redis.call('TIME')
local now = time[1] * 1000000 + time[2]

-- Each condition is a tag and its 8-byte key.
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

local function add(key, tags, value)
  redis.call('XADD', log, id(key), 'tags', tags, 'value', value)
  for tag in eachTag(tags) do
    redis.call('ZADD', index, 0, tag .. '\0' .. packed(key))
    if value == '' then redis.call('ZREM', live, tag) else redis.call('ZADD', live, 0, tag) end
  end
  last = key
end

