-- ARGV: tags.
local keys = {}
for i, tag in ipairs(ARGV) do keys[i] = newestKey(tag) end
return keys
