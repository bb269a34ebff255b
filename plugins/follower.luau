--!strict
-- Follows whoever says "follow me", until they say "stop".

local KEEP_WITHIN = 3

local leader: string? = nil

arwic.on("chat", function(line: Chat)
	local text = string.lower(line.text)
	if text == "follow me" and line.from_id and line.from_id ~= arwic.status().id then
		leader = line.from_id
		arwic.say(`Right behind you, {line.from}.`)
	elseif text == "stop" and leader and line.from_id == leader then
		leader = nil
		arwic.release()
	end
end)

while true do
	local target = if leader then arwic.object(leader) else nil
	if target and target.distance and target.distance > KEEP_WITHIN then
		arwic.goto(target)
	end
	arwic.wait(0.25)
end
