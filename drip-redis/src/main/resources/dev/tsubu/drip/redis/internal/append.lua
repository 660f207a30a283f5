-- ARGV, for each entry: at (0 for the clock), exact, tags, value, conditions.
-- Returns for each its key, 0 if a condition did not hold, or -1 if it can have no key.
local results, before = {}, last
prepareToWrite()
for i = 1, #ARGV, 5 do
  local at, exact = tonumber(ARGV[i]), ARGV[i + 1] == '1'
  local key = math.max(at == 0 and now or at, last + 1)
  if not hold(ARGV[i + 4]) then
    key = 0
  elseif key > MAX_KEY or (exact and key ~= at) then
    key = -1
  else
    add(key, ARGV[i + 2], ARGV[i + 3])
  end
  results[#results + 1] = key
end
if last > before then
  redis.call('HSET', meta, 'last', decimal(last))
else
  -- This changes nothing, and fails on a full or read-only Redis. A health check relies on that.
  redis.call('ZADD', live, 'XX', 0, '')
end
return results
