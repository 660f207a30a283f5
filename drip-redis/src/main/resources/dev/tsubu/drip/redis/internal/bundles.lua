-- ARGV, for each bundle: conditions, the number of entries, and for each of those its tags and its value.
-- Returns for each its first key, 0 if a condition did not hold, or -1 if there are too few keys left.

-- Returns a command that a bundle needs and the user may not run.
local function deniedCommand()
  local commands = {
    { 'ZADD', index, 'XX', '0', '' }, { 'ZREM', live, '\0' }, { 'XADD', log, '0-0', 'tags', '' },
    { 'HSET', meta, 'format', FORMAT },
  }
  if redis.acl_check_cmd then
    for _, command in ipairs(commands) do
      if not redis.acl_check_cmd(unpack(command)) then return command[1] end
    end
  else
    -- Before Redis 7 one can only try. The XADD fails for its id even where it is allowed. Only the HSET can change
    -- anything, by starting a new stream, so it comes last.
    for _, command in ipairs(commands) do
      local reply = redis.pcall(unpack(command))
      local problem = type(reply) == 'table' and reply.err
      if problem and problem:find('The user executing the script', 1, true) then return command[1] end
      if problem and command[1] ~= 'XADD' then redis.call(unpack(command)) end
    end
  end
end

local results, prepared, i = {}, false, 1
while i <= #ARGV do
  local count = tonumber(ARGV[i + 1])
  local key = math.max(now, last + 1)
  if not hold(ARGV[i]) then
    key = 0
  elseif count == 0 then
    key = math.min(key, MAX_KEY)
  elseif key > MAX_KEY - count + 1 then
    key = -1
  else
    if not prepared then
      local denied = deniedCommand()
      if denied then return redis.error_reply('NOPERM this user may not run ' .. denied .. ' on the stream') end
      prepareToWrite()
      prepared = true
    end
    for n = 1, count do add(key + (n - 1), ARGV[i + 2 * n], ARGV[i + 2 * n + 1]) end
    redis.call('HSET', meta, 'last', decimal(last))
  end
  results[#results + 1] = key
  i = i + 2 + 2 * count
end
return results
