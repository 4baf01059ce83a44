# 兔子迷宫 动态规划
import re

name = input("请输入迷宫文件名 (file name)：")
a = [x.split() for x in open(name, encoding="utf-8") if x.strip()]
n, m = len(a), len(a[0])


def qu(s, k):
    x = re.search(k + r"(\d+)", s)
    return int(x[1]) if x and "X" + k not in s else 0


dp = {(0, 0): (0, "（0，0）")}
for i in range(n):
    for j in range(m):
        s = a[i][j]
        if (i, j) not in dp or s == "DE":
            continue
        d, lu = dp[i, j]
        w = qu(s, "W")
        if w:
            lu += f"等待{w}"
        for p in [(i + ("XD" not in s), j), (i, j + ("XR" not in s)), (i + qu(s, "D"), j + qu(s, "R"))]:
            if p not in dp or d + w + 1 < dp[p][0]:
                dp[p] = (d + w + 1, lu + f"→（{p[0]}，{p[1]}）")
if (n - 1, m - 1) in dp:
    print("最短路径 (path)：" + dp[n - 1, m - 1][1])
    print("长度 (length)：" + str(dp[n - 1, m - 1][0]))
else:
    print("无解 (no have path)")
