-- Stands before every script. docs/drip-redis.md describes the four keys.
-- Keys of entries stay below 2^53, so Lua's numbers hold them, but tostring and .. would print them as 7.25e+15.
local meta, log, index, live = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local FORMAT, MAX_KEY, PAGE_BYTES = '1', 9007199254740991, 4194304

local present = redis.call('EXISTS', meta, log, index, live)
local last, horizon = 0, 0
if present > 0 then
  local state = redis.call('HMGET', meta, 'format', 'last', 'horizon')
  if state[1] and state[1] ~= FORMAT then
    return redis.error_reply('DRIPFORMAT the stream has format ' .. state[1] .. ', and this version knows only ' .. FORMAT)
  end
  if present < 4 or not state[1] then
    return redis.error_reply('DRIPCORRUPT some of the four keys of the stream were evicted, deleted or overwritten')
  end
  last, horizon = tonumber(state[2]), tonumber(state[3])
end

local function decimal(key) return string.format('%.0f', key) end
local function id(key) return string.format('%.0f-0', key) end
local function packed(key) return struct.pack('>I8', key) end
local function keyOfId(text) return tonumber(string.sub(text, 1, -3)) end
local function keyOfMember(member) return (struct.unpack('>I8', member, #member - 7)) end
local function eachTag(tags) return string.gmatch(tags, '([^%z]+)%z') end

-- A script that fails keeps what it has written, so whatever can fail must do so here.
local function prepareToWrite()
  if present > 0 then
    redis.call('XLEN', log)
    redis.call('ZCARD', index)
    redis.call('ZCARD', live)
  else
    -- None of the four is ever empty enough to vanish: a missing one then means damage, and a slot moves as a whole.
    redis.call('HSET', meta, 'format', FORMAT, 'last', '0', 'horizon', '0')
    redis.call('XADD', log, 'MAXLEN', 0, '0-1', 'tags', '', 'value', '')
    redis.call('ZADD', index, 0, '')
    redis.call('ZADD', live, 0, '')
  end
end

-- An entry is {key, tags, value}, and false stands for none.
local function first(range)
  return range[1] and { keyOfId(range[1][1]), range[1][2][2], range[1][2][4] } or false
end

local function fetch(key) return first(redis.call('XRANGE', log, id(key), id(key))) end

local function keyBefore(key, tag)
  local member = redis.call('ZREVRANGEBYLEX', index, '(' .. tag .. '\0' .. packed(key), '[' .. tag .. '\0', 'LIMIT', 0, 1)[1]
  return member and keyOfMember(member) or 0
end

local function newestKey(tag) return keyBefore(MAX_KEY + 1, tag) end

-- In these two, the empty tag means all entries.
local function entryBefore(key, tag)
  if tag == '' then return first(redis.call('XREVRANGE', log, id(key - 1), '-', 'COUNT', 1)) end
  local found = keyBefore(key, tag)
  return found > 0 and fetch(found)
end

local function entryAfter(key, tag)
  if tag == '' then return first(redis.call('XRANGE', log, id(key + 1), '+', 'COUNT', 1)) end
  local member = redis.call('ZRANGEBYLEX', index, '(' .. tag .. '\0' .. packed(key), '(' .. tag .. '\1', 'LIMIT', 0, 1)[1]
  return member ~= nil and fetch(keyOfMember(member))
end

-- Returns {more, entries}. It takes one entry at a time because any of them may have 17 MiB.
local function page(limit, following)
  local entries, bytes = {}, 0
  while #entries < limit and bytes < PAGE_BYTES do
    local entry = following(entries[#entries])
    if not entry then return { 0, entries } end
    entries[#entries + 1] = entry
    bytes = bytes + #entry[2] + #entry[3]
  end
  return { 1, entries }
end

