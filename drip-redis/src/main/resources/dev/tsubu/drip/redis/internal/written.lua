-- ARGV: after, n. Returns the bounds, whether more was written than it tells of, and the tags of the entries.
local written = page(tonumber(ARGV[2]), function(previous)
  return entryAfter(previous and previous[1] or tonumber(ARGV[1]), '')
end)
local tags = {}
for i, entry in ipairs(written[2]) do tags[i] = entry[2] end
return { last, horizon, written[1], table.concat(tags) }
