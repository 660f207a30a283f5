-- ARGV: key, tag, n. Returns the entries newest first.
return page(tonumber(ARGV[3]), function(previous)
  return entryBefore(previous and previous[1] or tonumber(ARGV[1]), ARGV[2])
end)
