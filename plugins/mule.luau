--!strict
-- Holds things for its owner: it takes whatever is offered in a trade, and offers back what it is told by name.
-- Put your own character's name here.

local OWNER = "Ann"

arwic.on("trade_opened", function(trade: Trade)
	if trade.partner_name ~= OWNER then
		arwic.close_trade()
	end
end)

arwic.on("trade_changed", function(trade: Trade)
	if trade.partner_name == OWNER and trade.partner_accepted and not trade.accepted then
		arwic.accept_trade(trade.revision)
	end
end)

arwic.on("chat", function(line: Chat)
	local trade = arwic.offers().trade
	if trade and trade.partner_name == OWNER and line.kind == "tell" and line.from_id == trade.partner then
		local offered, reason = arwic.offer(line.text)
		if not offered then
			arwic.tell(OWNER, reason or "I cannot.")
		end
	end
end)
