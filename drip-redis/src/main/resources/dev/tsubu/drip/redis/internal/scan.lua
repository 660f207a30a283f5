-- ARGV: descending, the bound to start at, the bound to end at, n. Each entry has its live tag as a fourth item.
local command = ARGV[1] == '1' and 'ZREVRANGEBYLEX' or 'ZRANGEBYLEX'
return page(tonumber(ARGV[4]), function(previous)
  local tag = redis.call(command, live, previous and '(' .. previous[4] or ARGV[2], ARGV[3], 'LIMIT', 0, 1)[1]
  if not tag then return false end
  local entry = fetch(newestKey(tag))
  entry[4] = tag
  return entry
end)
