-- ARGV: after, tag, n.
return { horizon, page(tonumber(ARGV[3]), function(previous)
  return entryAfter(previous and previous[1] or tonumber(ARGV[1]), ARGV[2])
end) }
