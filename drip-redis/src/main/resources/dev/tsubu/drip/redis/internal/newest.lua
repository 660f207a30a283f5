-- ARGV: tags. Key 0 stands for a tag without entries.
local i = 0
return page(#ARGV, function()
  i = i + 1
  return entryBefore(MAX_KEY + 1, ARGV[i]) or { 0, '', '' }
end)
