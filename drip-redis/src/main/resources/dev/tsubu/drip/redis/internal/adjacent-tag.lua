-- ARGV: before, text. Returns no tag or one, with its terminator.
local member
if ARGV[1] == '1' then
  member = redis.call('ZREVRANGEBYLEX', index, '(' .. ARGV[2], '(', 'LIMIT', 0, 1)[1]
else
  member = redis.call('ZRANGEBYLEX', index, '[' .. ARGV[2] .. '\1', '+', 'LIMIT', 0, 1)[1]
end
return { member and string.sub(member, 1, -9) or '' }
